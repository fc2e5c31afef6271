from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.league.models.fields import Addressable


class Duty(models.TextChoices):
    """What a member of the staff does at the desk."""

    TYPIST = "typist", _("Typist")
    PACKER = "packer", _("Packer")
    TYPIST_AND_PACKER = "typist_and_packer", _("Typist and packer")
    ORGANISER = "organiser", pgettext_lazy("duty", "Organiser")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username)


class User(Addressable, AbstractBaseUser):  # type: ignore[django-manager-missing]  # of its tokens
    """A teacher, a parent or one of the staff; or a pupil from grade 7 who enters alone."""

    class EntersAs(models.TextChoices):
        PARENT = "parent"
        PUPIL = "pupil"

    email = models.EmailField(_("e-mail address"), unique=True)
    name = models.CharField(_("name"), max_length=120)
    language = models.CharField(
        _("language"), max_length=2, choices=settings.LANGUAGES, default="hu"
    )
    is_organiser = models.BooleanField(default=False)
    is_typist = models.BooleanField(default=False)
    is_packer = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    enters_as = models.CharField(max_length=6, choices=EntersAs, blank=True)
    """Empty for whoever has not come to enter alone. A pupil's account stays a pupil's."""
    pupil = models.ForeignKey("league.Pupil", models.SET_NULL, null=True, related_name="accounts")
    """Whose own account it is, even after they have joined a club. It goes with their erasure."""

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="user_email_in_any_case")]

    def __str__(self) -> str:
        return self.name or self.email

    @property
    def is_pupil(self) -> bool:
        return self.enters_as == self.EntersAs.PUPIL

    @property
    def duty(self) -> Duty | None:
        if self.is_organiser:
            return Duty.ORGANISER
        if self.is_typist:
            return Duty.TYPIST_AND_PACKER if self.is_packer else Duty.TYPIST
        return Duty.PACKER if self.is_packer else None

    @duty.setter
    def duty(self, duty: Duty | None) -> None:
        self.is_organiser = duty == Duty.ORGANISER
        self.is_typist = duty in (Duty.TYPIST, Duty.TYPIST_AND_PACKER)
        self.is_packer = duty in (Duty.PACKER, Duty.TYPIST_AND_PACKER)

from django.db import models
from django.utils.translation import gettext_lazy as _


class League(models.Model):
    """The one row of settings that the organiser edits. Writers also take their turns on it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    organiser_name = models.CharField(_("organiser's name"), max_length=120, blank=True)
    return_address = models.TextField(_("return address"), max_length=300, blank=True)
    contact_email = models.EmailField(_("contact e-mail address"), blank=True)
    contact_phone = models.CharField(_("contact phone number"), max_length=40, blank=True)
    rulebook_url = models.URLField(_("address of the rulebook"), max_length=500, blank=True)
    lexicon_url = models.URLField(_("address of the Lexikon"), max_length=500, blank=True)
    privacy_notice_hu = models.TextField(_("privacy notice in Hungarian"), blank=True)
    privacy_notice_en = models.TextField(_("privacy notice in English"), blank=True)
    retention_seasons = models.PositiveSmallIntegerField(
        _("seasons to keep a pupil after their last one"), null=True, blank=True
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_league")]

    def __str__(self) -> str:
        return self.organiser_name

    @classmethod
    def get(cls) -> "League":
        return cls.objects.first() or cls()

from django.db import models
from django.utils import timezone
from knox.models import AbstractAuthToken

from vuk_league.league.models.fields import Addressable
from vuk_league.league.models.users import User


# knox has no type annotations, so mypy cannot resolve the manager that this inherits.
class ApiToken(Addressable, AbstractAuthToken):  # type: ignore[django-manager-missing]
    """Lets a program act as its user. Only a digest of the secret is kept."""

    name = models.CharField(max_length=60)
    last_used_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """That a write of the API has been done, so that a retry does not do it again.

    It points at what was written and keeps neither the request nor the reply, which name pupils.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key_digest = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    written = models.JSONField()
    """Primary keys."""
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint("user", "key_digest", name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key_digest

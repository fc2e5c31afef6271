from django.db import models
from django.urls import reverse

from vuk_league.league.models.fields import Addressable


class StoredPicture(Addressable):
    """A public picture of the publisher's. It lies in the database, so that a backup holds it.

    It never changes: a new upload is a new row with a new address, so browsers may keep it.
    """

    content = models.BinaryField()
    content_type = models.CharField(max_length=20)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.public_id

    @property
    def url(self) -> str:
        """For an `img` on a page or on paper. A list of them should `defer` the content."""
        return reverse("picture", args=[self.public_id])

from django.db import models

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

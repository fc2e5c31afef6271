from typing import Any

from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from vuk_league.league.colours import Palette, palette_of
from vuk_league.league.models.pictures import StoredPicture

GAME = "Vadak Ura"


class Revision(models.Model):
    """Writers take their turns on this table, and each leaves a new stamp on its one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    stamp = models.CharField(max_length=20)
    """Random, since a count would come round again after a restore."""

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_revision")]

    def __str__(self) -> str:
        return self.stamp


class League(models.Model):
    """The one row of settings that the organiser edits."""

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
    name_hu = models.CharField(_("in Hungarian"), max_length=60, blank=True)
    name_en = models.CharField(_("in English"), max_length=60, blank=True)
    introduction_hu = models.TextField(_("in Hungarian"), max_length=2000, blank=True)
    introduction_en = models.TextField(_("in English"), max_length=2000, blank=True)
    booklet_line_hu = models.CharField(_("in Hungarian"), max_length=200, blank=True)
    booklet_line_en = models.CharField(_("in English"), max_length=200, blank=True)
    colour = models.CharField(max_length=7, blank=True)
    """As it was chosen. What is shown comes from `palette`."""
    links = models.JSONField(default=list, blank=True)
    """Each has a `label` and a `url`."""
    logo = models.ForeignKey(
        "league.StoredPicture", models.PROTECT, null=True, blank=True, related_name="+"
    )
    icon = models.ForeignKey(
        "league.StoredPicture", models.PROTECT, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_league")]

    def __str__(self) -> str:
        return self.organiser_name

    @classmethod
    def get(cls) -> "League":
        league = cls.objects.first() or cls()
        if wanted := {league.logo_id, league.icon_id} - {None}:
            pictures: Any = StoredPicture.objects.defer("content").in_bulk(wanted)
            league.logo, league.icon = pictures.get(league.logo_id), pictures.get(league.icon_id)
        return league

    @classmethod
    def change(cls, **values: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=values)

    @property
    def name(self) -> str:
        return self._in_readers_language(self.name_hu, self.name_en) or gettext("VUK League")

    @property
    def fixed_name(self) -> str:
        """The same for every reader, as an address book or an authenticator app wants it."""
        return self.name_hu or self.name_en or "VUK Liga"

    @property
    def has_own_name(self) -> bool:
        return bool(self.name_hu or self.name_en)

    @property
    def game(self) -> str:
        """The game's name, to stand beside the league's, unless that holds it already."""
        return "" if GAME.casefold() in self.name.casefold() else GAME

    @property
    def full_name(self) -> str:
        return f"{self.name} · {self.game}" if self.game else self.name

    @property
    def logo_is_wide(self) -> bool:
        return self.logo is not None and self.logo.width > 1.6 * self.logo.height

    @property
    def introduction(self) -> str:
        return self._in_readers_language(self.introduction_hu, self.introduction_en)

    @property
    def booklet_line(self) -> str:
        return self._in_readers_language(self.booklet_line_hu, self.booklet_line_en)

    @property
    def palette(self) -> Palette:
        return palette_of(self.colour) if self.colour else Palette()

    @property
    def colour_is_darkened(self) -> bool:
        return self.colour not in ("", self.palette.band)

    @staticmethod
    def _in_readers_language(hungarian: str, english: str) -> str:
        return (english or hungarian) if get_language() == "en" else (hungarian or english)

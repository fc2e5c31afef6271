"""The card catalogue, and the game logs that are checked with it."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext as _

from vuk_league.engine import Finding, Severity
from vuk_league.engine.cards import MAX_NAME_LENGTH, card_key
from vuk_league.league.models.booklets import Row
from vuk_league.league.models.fields import Addressable, DerivedText, actor_field
from vuk_league.league.models.pupils import Pupil

MAX_DECK_NAME_LENGTH = 40
MAX_KEY_LENGTH = 3 * MAX_NAME_LENGTH  # folding can spell one sign as several letters


class CatalogueCard(models.Model):
    """A card as the organisers describe it. It stands in for a rulebook card of its name."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, editable=False)
    key = DerivedText("name", card_key, max_length=MAX_KEY_LENGTH)
    number = models.PositiveIntegerField(null=True, unique=True)
    phrases = models.TextField(editable=False)
    is_invented = models.BooleanField(default=False)
    """A sample, and no card of the real game."""

    class Meta:
        constraints = [models.UniqueConstraint("key", name="one_card_of_a_name")]

    def __str__(self) -> str:
        return self.name


class GameLog(Addressable):
    """One game, move by move, as one of its players handed it in. It holds no name."""

    class Status(models.TextChoices):
        CHECKED = "checked", pgettext_lazy("game log", "checked by the rules")
        WAITING = "waiting", pgettext_lazy("game log", "waiting for the booklet")
        UNFINISHED = "unfinished", pgettext_lazy("game log", "log unfinished")
        UNVERIFIED = "unverified", pgettext_lazy("game log", "log partly checked")
        CONTRADICTING = "contradicting", pgettext_lazy("game log", "log gives another result")
        INVALID = "invalid", pgettext_lazy("game log", "log breaks a rule")

    pupil = models.ForeignKey(Pupil, models.PROTECT, related_name="logs")
    text = models.TextField(editable=False)
    """With P1, P2... for the players, and without comments."""
    seat = models.PositiveSmallIntegerField()
    """The pupil's place in the turn order, from 0."""
    played_on = models.DateField()
    opponents = models.JSONField(editable=False)
    """The other players' codes in turn order, as they were typed."""
    chosen_row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="+")
    """The row that it was handed in for, if that had been typed in by then."""
    submitted_at = models.DateTimeField(default=timezone.now)
    submitted_by = actor_field()
    dismissed_at = models.DateTimeField(null=True)
    dismissed_by = actor_field()

    # What the engine made of it.
    engine_version = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=10, editable=False)
    finished = models.BooleanField()
    findings = models.JSONField(editable=False)
    """`[[key, params, line, column], ...]`."""
    result = models.JSONField(editable=False)
    """`[[land, conceded], ...]` by seat: the replay's end or, short of that, the written one."""
    described = models.JSONField(default=list, editable=False)
    """The names of the cards in play that only the log itself vouches for."""
    is_stale = models.BooleanField(default=False)
    """A card or a ruling has changed since, and a job is on its way."""

    # What follows from the pupil's rows.
    row = models.ForeignKey(Row, models.SET_NULL, null=True, related_name="logs")
    status = models.CharField(max_length=14, choices=Status, default=Status.WAITING)

    class Meta:
        ordering = ["played_on", "id"]
        indexes = [models.Index(fields=["status", "played_on"])]

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return reverse("logs:log", args=[self.public_id])

    @property
    def is_flagged(self) -> bool:
        return self.status in (self.Status.INVALID, self.Status.CONTRADICTING)

    @property
    def is_under_review(self) -> bool:
        return self.is_flagged and self.dismissed_at is None

    @property
    def is_protected(self) -> bool:
        """A child cannot remove it, and an adult is asked first."""
        return self.status == self.Status.CHECKED or self.is_under_review

    @property
    def fault(self) -> Finding | None:
        findings = (Finding(*finding) for finding in self.findings)
        return next((it for it in findings if it.severity is not Severity.NOTE), None)

    @property
    def score(self) -> str:
        """The final lands, the pupil's first, as a booklet has them."""
        lands = [land for land, _conceded in self.result]
        return " : ".join(map(str, [lands.pop(self.seat), *lands])) if lands else ""

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, names: Sequence[str] = ()) -> str:
        """Why it has its status, in a sentence or two, with these names for P1, P2..."""
        if fault := self.fault:
            message = _with_names(fault, names).message((get_language() or "hu")[:2])
            return _("Line %(line)s: %(message)s") % {"line": fault.line, "message": message}
        if self.described:
            caveat = _("It rests on cards that the players described themselves: %s.")
            return f"{self._outcome()} {caveat % ', '.join(self.described)}"
        return self._outcome()

    def _outcome(self) -> str:
        if not self.finished:
            return _("The log keeps the rules, but stops before the end of the game.")
        if self.row is None:
            return _("The log keeps the rules. Its row has not been typed in yet.")
        if self.status == self.Status.CHECKED:
            return _("The log keeps the rules, and ends as the booklet says.")
        written = " : ".join(map(str, [self.row.land, *(it.land for it in self.row.opponents)]))
        if written == self.score:
            return _("The log and the booklet differ on who had which land, or on who conceded.")
        return _("The log ends %(replayed)s, but the booklet says %(written)s.") % {
            "replayed": self.score,
            "written": written,
        }


def _with_names(fault: Finding, names: Sequence[str]) -> Finding:
    known = {f"P{seat}": name for seat, name in enumerate(names, 1)}
    params = dict(fault.params)
    for field in params.keys() & {"player", "expected"}:
        params[field] = known.get(params[field], params[field])
    if "players" in params:
        params["players"] = [known.get(name, name) for name in params["players"]]
    return replace(fault, params=params)


class CardUse(models.Model):
    """An index of the logs: the cards that each names, and how it declares them."""

    log = models.ForeignKey(GameLog, models.CASCADE, related_name="cards")
    key = models.CharField(max_length=MAX_KEY_LENGTH, db_index=True, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, editable=False)
    phrases = models.TextField(blank=True, editable=False)
    """These two are empty unless the log has a `Lap:` line for the card."""

    def __str__(self) -> str:
        return self.key


class RejectedCard(models.Model):
    """A description in logs that an organiser has turned down. The logs stay as they are."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    phrases = models.TextField(blank=True, editable=False)
    """Empty for every description under this name."""

    def __str__(self) -> str:
        return self.name


class SavedDeck(Addressable):
    """A deck that a child keeps on her own page."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=MAX_DECK_NAME_LENGTH)
    cards = models.JSONField()
    """`[[count, name, phrases], ...]`."""
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-saved_at", "id"]

    def __str__(self) -> str:
        return self.name

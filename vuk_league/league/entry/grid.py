"""A booklet as a typist finds it."""

from dataclasses import dataclass

from django.db.models import Q

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.entry import proposals, saving
from vuk_league.league.entry.opponents import CodeHolder, identify
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Booklet, Verdict


@dataclass(frozen=True)
class Grid:
    version: str
    lines: list[Line]
    verdicts: dict[int, Verdict]
    """By row number. A line without one is provisional."""
    opponents: dict[int, CodeHolder]


def rows_without_booklet(booklet: Booklet) -> list[Verdict]:
    """Of the player's games of the season, those that were recorded or imported."""
    player = booklet.player
    found = Verdict.objects.filter(pupil=player.pupil_id, season=player.season_id)
    whole = found.filter(row__booklet=None).select_related("row", "counted_with__booklet")
    return list(whole.order_by("row__played_on", "row__number"))


def counted_once(booklet: Booklet) -> int:
    """How many of its rows tell of a game that the player has from another source too."""
    told_twice = Q(verdict__counted_with__isnull=False) | Q(retellings__isnull=False)
    return booklet.rows.filter(told_twice).distinct().count()


def open_grid(*, actor: Actor, booklet: Booklet, provisional: bool) -> Grid:
    """With `provisional`, as the club has typed it; otherwise only the rows that count."""
    # The version is read before the rows: if somebody saves in between, it is the stale one.
    booklet.refresh_from_db()
    if not access.may_type(actor):
        access.require_booklet(actor, booklet)
    proposal = proposals.proposal_of(booklet) if provisional else None
    saved = saving.saved_lines(booklet)
    lines = proposals.proposed_lines(proposal, saved)
    verdicts = Verdict.objects.filter(row__booklet=booklet).select_related("row", "counted_with")
    named = (opponent.code for line in lines.values() for opponent in line.opponents)
    return Grid(
        version=proposals.version_of(booklet, proposal) if provisional else str(booklet.version),
        lines=list(lines.values()),
        verdicts={
            v.row.number: v for v in verdicts if lines.get(v.row.number) == saved.get(v.row.number)
        },
        opponents=identify(actor, booklet.player.season, named),
    )

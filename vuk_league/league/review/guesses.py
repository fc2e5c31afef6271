"""Whom a held row's wrong code was meant to name."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from vuk_league.league.access import Actor
from vuk_league.league.entry import opponents
from vuk_league.league.entry.opponents import CodeHolder
from vuk_league.league.models import Mention, Player, Row, Season
from vuk_league.results.matching import MAX_DAYS_APART


def meant_codes(
    actor: Actor, season: Season, held: Mapping[Row, tuple[Player, int]]
) -> dict[Row, list[CodeHolder]]:
    """`held` gives each row's owner and wrong code.

    First come those whose own booklet has this very game, then the similar codes.
    """
    circles = opponents.circles(actor, [player for player, _code in held.values()])
    mentions = Mention.objects.filter(code__in=[row.pupil.code for row in held])
    naming = [mention.row for mention in mentions.select_related("row__pupil")]
    witnesses, found = {}, {}
    for row, (player, wrong) in held.items():
        witnesses[row] = [other.pupil.code for other in naming if _mirrors(other, row, wrong)]
        similar = opponents.likely_codes(str(wrong), circles[player])
        seated = {seat.code for seat in row.opponents}
        found[row] = [c for c in dict.fromkeys(witnesses[row] + similar) if c not in seated]

    people = opponents.identify(actor, season, (code for codes in found.values() for code in codes))
    return {
        row: [
            replace(people[code], detail=_("their booklet has this game"))
            if code in witnesses[row]
            else people[code]
            for code in codes
            if not people[code].holds_row
        ][: opponents.MAX_LIKELY]
        for row, codes in found.items()
    }


def _mirrors(other: Row, row: Row, wrong: int) -> bool:
    return (
        abs((other.played_on - row.played_on).days) <= MAX_DAYS_APART
        and len(other.against) == len(row.against)
        and (row.pupil.code, row.land, row.conceded) in other.opponents
        and (wrong, other.land, other.conceded) in row.opponents
    )

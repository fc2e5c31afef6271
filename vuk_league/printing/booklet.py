"""The game booklet: twelve A5 pages, which fold from three A4 sheets."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from vuk_league.league.booklets.issuing import DUEL_ROWS, GROUP_ROWS
from vuk_league.printing import imposition
from vuk_league.printing.layout import lay_out_blank
from vuk_league.printing.stamping import Picture, Qr, Stamps, stamp
from vuk_league.results.games import Outcome
from vuk_league.results.scoring import Scoring

TEMPLATE = "printing/paper/booklet.html"
DUELS_PER_PAGE = 10
GROUPS_PER_PAGE = 3
LADDER_STEPS = 5
LOG_LINES = 13
# Its check digit is wrong, so it is nobody's, and the typist is stopped if a child copies it.
EXAMPLE_CODE = "482915"


@dataclass(frozen=True)
class Level:
    points: int
    card: str


@dataclass(frozen=True)
class Edition:
    """What all the booklets of a season have in common."""

    season: str
    scoring: Scoring
    opponent_limit: int
    levels: tuple[Level, ...]
    """The lowest first."""
    other_cards: tuple[str, ...]
    return_address: str
    deadlines: tuple[date, ...]
    site: str
    code_length: int = 6


@dataclass(frozen=True)
class Owner:
    """What makes a booklet one child's."""

    name: str
    alias: str
    animal: str
    school: str
    class_label: str
    team: str
    code: str
    career_points: Decimal
    next_level: Level | None
    page_url: str
    serial: str
    serial_url: str


def render_booklets(edition: Edition, owners: Iterable[Owner], *, folded: bool = False) -> bytes:
    blank = lay_out_blank(TEMPLATE, template_context(edition))
    impose = imposition.folded if folded else imposition.reading_order
    common = _edition_stamps(edition)
    return stamp(
        blank,
        ({**common, **_owner_stamps(owner), **_ladder(edition, owner)} for owner in owners),
        sides=impose(blank.page_count),
        title=f"{_('Game booklet')} {edition.season}",
    )


def template_context(edition: Edition) -> dict[str, Any]:
    rows = range(1, DUEL_ROWS + GROUP_ROWS + 1)
    own_land = 32
    return {
        "points": {name: figure(points) for name, points in asdict(edition.scoring).items()},
        "code_digits": [""] * edition.code_length,
        "duel_pages": _pages(rows[:DUEL_ROWS], DUELS_PER_PAGE),
        "group_pages": _pages(rows[DUEL_ROWS:], GROUPS_PER_PAGE),
        "ladder_steps": range(LADDER_STEPS),
        "log_lines": range(LOG_LINES),
        "example": {
            "month": 10,
            "day": 14,
            "code": EXAMPLE_CODE.ljust(edition.code_length),
            "own_land": own_land,
            "their_land": 18,
            "first_name": "Marci",
            "initials": "K. M.",
            "points": figure(edition.scoring.points(Outcome.WIN, own_land)),
        },
    }


def figure(number: Decimal) -> str:
    """A number as the language writes it, with no trailing zeros."""
    return floatformat(number, max(0, -int(number.normalize().as_tuple().exponent)))


def _pages(rows: range, per_page: int) -> list[range]:
    return [rows[start : start + per_page] for start in range(0, len(rows), per_page)]


def _edition_stamps(edition: Edition) -> Stamps:
    return {
        "season": edition.season,
        "site": edition.site,
        "return_address": edition.return_address,
        "deadlines": " · ".join(date_format(day) for day in edition.deadlines),
        "scoring_terms": _scoring_terms(edition),
        "other_cards": "\n".join(f"• {line}" for line in edition.other_cards),
    }


def _scoring_terms(edition: Edition) -> str:
    terms = ngettext(
        "Only %(count)d game a season counts against one opponent, so play many others!",
        "Only %(count)d games a season count against one opponent, so play many others!",
        edition.opponent_limit,
    ) % {"count": edition.opponent_limit}
    if per_km2 := edition.scoring.per_km2:
        bonus = _("Each km² of your land at the end adds %(points)s to your points.")
        return f"{bonus % {'points': figure(per_km2)}} {terms}"
    return terms


def _owner_stamps(owner: Owner) -> Stamps:
    return {
        "name": owner.name,
        "alias": owner.alias,
        "known_as": _("My alias: %(alias)s") % {"alias": owner.alias},
        "animal": Picture(owner.animal),
        "school": owner.school,
        "class_label": owner.class_label,
        "team": owner.team,
        "code": f"{owner.code[:3]} {owner.code[3:]}",
        "page_qr": Qr(owner.page_url),
        "serial": owner.serial,
        "serial_qr": Qr(owner.serial_url),
    }


def _ladder(edition: Edition, owner: Owner) -> Stamps:
    """The steps around the child's next level card, and a sentence on how far away it is."""
    levels = edition.levels
    reached = levels.index(owner.next_level) if owner.next_level else len(levels)
    first = max(0, min(reached - 1, len(levels) - LADDER_STEPS))
    stamps = {"next_card": _next_card(owner)}
    for step in range(LADDER_STEPS):
        level = levels[first + step] if first + step < len(levels) else None
        stamps[f"reached_{step}"] = "✓" if first + step < reached else ""
        stamps[f"card_{step}"] = level.card if level else ""
        stamps[f"points_{step}"] = (
            pgettext("paper", "%(points)s points") % {"points": level.points} if level else ""
        )
    return stamps


def _next_card(owner: Owner) -> str:
    if owner.next_level is None:
        return _("There is no higher level card to reach. Keep playing!")
    return _("Points so far: %(points)s. Collect %(missing)s more!\nYour next card: %(card)s") % {
        "points": figure(owner.career_points),
        "missing": figure(owner.next_level.points - owner.career_points),
        "card": owner.next_level.card,
    }

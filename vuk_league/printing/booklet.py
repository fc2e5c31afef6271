"""The game booklet: twelve A5 pages, which fold from three A4 sheets."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from vuk_league.league.models import League
from vuk_league.printing import imposition
from vuk_league.printing.layout import Blank, lay_out_blank
from vuk_league.printing.stamping import Picture, Qr, Stamps, stamp_each
from vuk_league.results.games import Outcome
from vuk_league.results.scoring import Scoring
from vuk_league.scanning import layout

TEMPLATE = "printing/paper/booklet.html"
PAGE_COUNT = 12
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
    best_games: int | None = None
    daily_limit: int | None = None
    league: League = field(default_factory=League)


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
    is_plain: bool = False
    """Without the animals, which would embarrass a teenager."""


def render_booklets(edition: Edition, owners: Iterable[Owner], *, folded: bool = False) -> bytes:
    @cache
    def blank(is_plain: bool) -> Blank:
        return lay_out_blank(TEMPLATE, template_context(edition, is_plain=is_plain))

    common = _edition_stamps(edition)
    copies = (
        (
            blank(owner.is_plain),
            {**common, **_owner_stamps(edition, owner), **_ladder(edition, owner)},
        )
        for owner in owners
    )
    return stamp_each(copies, sides=sides(folded), title=f"{_('Game booklet')} {edition.season}")


def sides(folded: bool) -> imposition.Sides:
    return (imposition.folded if folded else imposition.reading_order)(PAGE_COUNT)


def template_context(edition: Edition, *, is_plain: bool = False) -> dict[str, Any]:
    pages = {page: layout.page_layout(page, edition.code_length) for page in layout.ROW_PAGES}
    duel_pages = [pages[page] for page in layout.DUEL_PAGES]
    sample, own_land = duel_pages[0].rows[0], 32
    # The month, the day, the child's land, the code and the opponent's land, as in `digits`.
    written = f"1014{own_land}{EXAMPLE_CODE.ljust(edition.code_length)}18"
    return {
        "league": edition.league,
        "plain": is_plain,
        "points": {name: figure(points) for name, points in asdict(edition.scoring).items()},
        "duel_pages": duel_pages,
        "group_pages": [pages[page] for page in layout.GROUP_PAGES],
        "identity_boxes": layout.IDENTITY_BOXES,
        "line": layout.LINE,
        "ladder_steps": range(LADDER_STEPS),
        "log_lines": range(LOG_LINES),
        "example": {
            "row": sample,
            "digits": sorted(zip(sample.digits, written, strict=True)),
            "first_name": "Marci",
            "initials": "K. M.",
            "points": figure(edition.scoring.points(Outcome.WIN, own_land)),
        },
    }


def figure(number: Decimal) -> str:
    """A number as the language writes it, with no trailing zeros."""
    return floatformat(number, max(0, -int(number.normalize().as_tuple().exponent)))


def _edition_stamps(edition: Edition) -> Stamps:
    return {
        "season": edition.season,
        "site": edition.site,
        "own_line": edition.league.booklet_line,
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
    sentences = []
    if per_km2 := edition.scoring.per_km2:
        bonus = _("Each km² of your land at the end adds %(points)s to your points.")
        sentences.append(bonus % {"points": figure(per_km2)})
    if count := edition.best_games:
        best = ngettext(
            "Your best %(count)d game makes your rank, and the others earn cards too.",
            "Your best %(count)d games make your rank, and the others earn cards too.",
            count,
        )
        sentences.append(best % {"count": count})
    if count := edition.daily_limit:
        daily = ngettext("%(count)d game counts a day.", "%(count)d games count a day.", count)
        sentences.append(daily % {"count": count})
    return " ".join([*sentences, terms])


def _owner_stamps(edition: Edition, owner: Owner) -> Stamps:
    serial = int(owner.serial)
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
        "identity": Qr(layout.Identity(serial, edition.code_length).text, is_repeated=True),
        "no_rows": Qr(layout.Identity(serial, 0).text, is_repeated=True),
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

"""A club day on paper: its games with lines for more, and the club's table with the codes."""

from datetime import date

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league import access
from vuk_league.league.events import days, overview
from vuk_league.league.events.overview import RecordedGame
from vuk_league.league.models import Club, EventTable, Season
from vuk_league.printing.booklet import figure
from vuk_league.printing.lists import Column, Listing

LINES_A_PAGE = 21
MIN_BLANK_LINES = 4


def day_sheet(season: Season, club: Club, day: date) -> tuple[list[Listing], list[int]]:
    """Both sides, and the pupils whom they name."""
    event = days.find_day(club, day)
    tables = event.tables.all() if event else EventTable.objects.none()
    games = overview.recorded_games(club, tables.filter(state__in=EventTable.PLAYED))
    places = overview.club_table(club, season)
    seated = access.pupils_of(club).filter(pk__in=[s.pupil.pk for g in games for s in g.seats])
    names = {pupil.pk: pupil.private_name for pupil in seated}
    front = Listing(
        heading=_("Day sheet"),
        subheading=f"{club.school} · {date_format(day)}",
        note=_("Write down each game, and put an × after the land of whoever conceded."),
        columns=[
            Column("", "rank write-in"),
            *[
                Column(pgettext("paper", "Name"), "entrant ruled"),
                Column("km²", "figure strong ruled"),
            ]
            * 2,
            Column(_("More players"), "minor ruled"),
        ],
        rows=_lines(games, names),
    )
    back = Listing(
        heading=_("Club table"),
        subheading=f"{club.school} · {date_format(timezone.localdate())}",
        note=_("The season so far. For the club's own use: it has every name."),
        columns=[
            Column(pgettext("paper", "Place"), "rank"),
            Column(pgettext("paper", "Name"), "strong"),
            Column(pgettext("paper", "Class"), "narrow"),
            Column(pgettext("paper", "Player code"), "narrow"),
            Column(pgettext("paper", "Points"), "figure strong"),
            Column(pgettext("paper", "Wins"), "figure"),
            Column(pgettext("paper", "Games"), "figure"),
        ],
        rows=[
            [
                *(f"{rank}." if rank else "", p.pupil.name, p.class_label, str(p.pupil.code)),
                *(figure(p.standing.points), str(p.standing.wins), str(p.standing.games)),
            ]
            for rank, p in places
        ],
    )
    return [front, back], list({*names, *(player.pupil_id for _rank, player in places)})


def _lines(games: list[RecordedGame], names: dict[int, str]) -> list[list[str]]:
    lines = []
    for game in games:
        seats = [
            (names.get(pupil.pk, str(pupil.code)), f"{seat.land}{' ×' * seat.conceded}")
            for seat, pupil, *_rest in game.seats
        ]
        lines.append([*seats[0], *seats[1], ", ".join(map(" ".join, seats[2:]))])
    lines += [[""] * 5] * max(LINES_A_PAGE - len(lines), MIN_BLANK_LINES)
    return [[f"{number}.", *line] for number, line in enumerate(lines, start=1)]

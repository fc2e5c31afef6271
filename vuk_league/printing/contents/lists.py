from collections.abc import Sequence

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league import visibility
from vuk_league.league.models import Booklet, Club, Division, Season, Standing
from vuk_league.league.standings import tables
from vuk_league.printing.booklet import figure
from vuk_league.printing.contents.booklets import team_or_role
from vuk_league.printing.lists import Column, Listing


def sheet_of_codes(season: Season, club: Club, booklets: Sequence[Booklet]) -> Listing:
    return Listing(
        heading=_("Sheet of codes"),
        subheading=f"{club.school} · {season.name}",
        note=_("Keep this sheet to yourself: it shows who is behind each alias."),
        columns=[
            Column(pgettext("paper", "Name"), "entrant strong"),
            Column(pgettext("paper", "Class"), "narrow"),
            Column(pgettext("paper", "Team")),
            Column(pgettext("paper", "Player code"), "code"),
            Column(pgettext("paper", "Alias")),
            Column(pgettext("paper", "Serial"), "narrow"),
        ],
        rows=[
            [
                booklet.player.pupil.private_name,
                booklet.player.class_label,
                team_or_role(booklet),
                str(booklet.player.pupil.code),
                booklet.player.pupil.alias,
                str(booklet.serial),
            ]
            for booklet in booklets
        ],
    )


def final_tables(season: Season, *, every_name: bool) -> tuple[list[Listing], list[int]]:
    """Both divisions, and the pupils whom they name."""
    listings, named = [], []
    for division in Division:
        rows = []
        for place in tables.ranked(tables.table(season, division)):
            standing = place.standing
            name, origin, pupil_id = _entrant(standing, every_name=every_name)
            named += [pupil_id] if pupil_id else []
            figures = standing.wins, standing.land_gained, standing.opponents, standing.games
            rows.append(
                [f"{place.rank}.", name, origin, figure(standing.points), *map(str, figures)]
            )
        listings.append(
            Listing(
                str(division.label), _status(season), _note(season, every_name), _columns(), rows
            )
        )
    return listings, named


def _entrant(standing: Standing, *, every_name: bool) -> tuple[str, str, int | None]:
    """A name, where they are from, and the pupil's id if the name is their own."""
    if standing.team:
        name = standing.team.name if every_name else standing.team.public_name
        return name, str(standing.team.club.school), None
    player = standing.player
    assert player is not None
    if every_name:
        return player.pupil.private_name, str(player.club.school), player.pupil_id
    shown = visibility.public_player(player)
    return (
        shown.name,
        str(shown.school or shown.county),
        None if shown.is_alias else player.pupil_id,
    )


def _status(season: Season) -> str:
    if season.is_closed:
        return _("Final table of the %(season)s season") % {"season": season.name}
    return _("The %(season)s season, not final. Standing on %(date)s") % {
        "season": season.name,
        "date": date_format(timezone.localdate()),
    }


def _note(season: Season, every_name: bool) -> str:
    order = _("Points decide, then wins, land gained and the number of different opponents.")
    if every_name:
        names = _("The organiser's copy, with every name. Do not publish it.")
    else:
        names = _("Pupils without a guardian's consent appear under an alias.")
    if season.best_games:
        order += " " + _("Best games that count of each player: %(count)s.") % {
            "count": season.best_games
        }
    return f"{names} {order}"


def _columns() -> list[Column]:
    return [
        Column(pgettext("paper", "Place"), "rank"),
        Column(pgettext("paper", "Name"), "entrant strong"),
        Column(pgettext("paper", "School or county"), "minor"),
        Column(pgettext("paper", "Points"), "figure strong"),
        Column(pgettext("paper", "Wins"), "figure"),
        Column(pgettext("paper", "Land gained"), "figure"),
        Column(pgettext("paper", "Opponents"), "figure"),
        Column(pgettext("paper", "Games"), "figure"),
    ]

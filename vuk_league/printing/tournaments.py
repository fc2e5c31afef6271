"""A tournament's papers: the pairings with the table slips, and certificates.

A room is waiting for them, and the seats may change in a minute. So they are made in the request,
not by the worker, and never stored. They are stamped, which keeps a thousand players quick.
"""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from vuk_league.league.chunks import chunks
from vuk_league.league.events import listings
from vuk_league.league.events.progress import Competitor, Progress, SeatedRound
from vuk_league.league.models import League
from vuk_league.printing import imposition, mascots
from vuk_league.printing.certificates import Certificate, render_certificates
from vuk_league.printing.layout import Blank, Unprintable, lay_out_blank, one_at_a_time
from vuk_league.printing.stamping import Stamps, stamp_each

PODIUM = 3
NAMES_A_PAGE = 30
SLIPS_A_PAGE = {2: 5, 3: 4, 4: 4, 5: 3, 6: 3}
"""By the seats of the largest table."""


def render_round(progress: Progress, seated: SeatedRound) -> bytes:
    heading = f"{progress.event.name} · {seated.round.title}"
    with one_at_a_time:
        pages = [*_pairings(progress, seated, heading), *_slips(progress, seated, heading)]
        return stamp_each(pages, sides=imposition.reading_order(1), title=heading)


def render_tournament_certificates(progress: Progress, *, everybody: bool) -> bytes:
    """For the first three players and teams. With `everybody`, the rest get one for playing."""
    if not progress.have_played:
        raise Unprintable(gettext_noop("Certificates can be printed once there are results."))
    event = progress.event
    with one_at_a_time:
        return render_certificates(
            _certificates(progress, everybody),
            season=event.season.name,
            issuer="" if event.club else League.get().organiser_name,
        )


def _pairings(
    progress: Progress, seated: SeatedRound, heading: str
) -> Iterator[tuple[Blank, Stamps]]:
    blank = lay_out_blank("printing/paper/pairings.html", {"lines": range(NAMES_A_PAGE)})
    for page in chunks(listings.pairings(progress, seated), NAMES_A_PAGE):
        stamps = defaultdict(str, heading=heading)
        for n, pairing in enumerate(page):
            stamps[f"name-{n}"] = pairing.who.name
            stamps[f"table-{n}"] = str(pairing.table or "–")
            stamps[f"first-{n}"] = _("goes first") if pairing.goes_first else ""
            stamps[f"opponents-{n}"] = pairing.opponents or _("bye")
        yield blank, stamps


def _slips(progress: Progress, seated: SeatedRound, heading: str) -> Iterator[tuple[Blank, Stamps]]:
    seats = max((len(table.seats) for table in seated.tables), default=2)
    count = SLIPS_A_PAGE[seats]
    context = {"slips": range(count), "seats": range(seats), "height": 275 // count}
    blank = lay_out_blank("printing/paper/table_slips.html", context)
    for page in chunks(seated.tables, count):
        stamps = defaultdict(str)
        for n, table in enumerate(page):
            stamps[f"heading-{n}"], stamps[f"table-{n}"] = heading, str(table.number)
            for seat, player in enumerate(table.players):
                stamps[f"name-{n}-{seat}"] = progress.competitors[player].name
                stamps[f"code-{n}-{seat}"] = str(progress.competitors[player].code)
        yield blank, stamps


def _certificates(progress: Progress, everybody: bool) -> Iterator[Certificate]:
    event, schools = progress.event, listings.school_names(progress)
    day = date_format(event.played_on)
    played = progress.have_played

    def certificate(who: Competitor, achievement: str, detail: str) -> Certificate:
        is_named = who.name != str(who.code)  # or the line is left for a pen
        return Certificate(
            name=who.name.removesuffix(f" ({who.code})") if is_named else "",
            animal=mascots.by_number(who.pupil_id),
            school=schools.get(who.school_id, ""),
            achievement=achievement,
            reason=f"{event.name}\n{detail}",
        )

    for line in progress.standings:
        if line.id in played and (everybody or line.rank <= PODIUM):
            place = _("Place %(place)s") % {"place": line.rank}
            achievement = place if line.rank <= PODIUM else _("Well played!")
            yield certificate(progress.competitors[line.id], achievement, day)
    for team, name, _school in listings.team_placings(progress):
        if team.rank <= PODIUM:
            place = _("Team place %(place)s") % {"place": team.rank}
            for who in progress.by_name(played):
                if who.team_id == team.id:
                    yield certificate(who, place, f"{name} · {day}")

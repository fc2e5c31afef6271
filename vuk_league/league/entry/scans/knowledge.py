"""What the league knows that may settle doubtful ink."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.chunks import chunks
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans.trays import Tray, line_of
from vuk_league.league.models import ADMITTED, Booklet, Mention, ScannedRow, Season
from vuk_league.results.games import Result, Seat
from vuk_league.scanning.readings import Knowledge, Witness


def knowledge_of(tray: Tray, booklets: Collection[Booklet]) -> dict[Booklet, Knowledge]:
    """A club's witnesses are its own pupils, lest a made-up page draw out another club's games."""
    by_season = defaultdict(list)
    for booklet in booklets:
        by_season[booklet.player.season].append(booklet)
    return {
        booklet: knowledge
        for season, some in by_season.items()
        for booklet, knowledge in _in_season(tray, season, some)
    }


def _in_season(
    tray: Tray, season: Season, booklets: list[Booklet]
) -> Iterator[tuple[Booklet, Knowledge]]:
    players = season.players.filter(admission__in=ADMITTED)
    registered, clubs = set(), defaultdict(set)
    for code, club_id in players.values_list("pupil__code", "club"):
        registered.add(code)
        clubs[club_id].add(code)
    witnesses = defaultdict(list)
    owners = {booklet.player.pupil.code for booklet in booklets}
    for teller, line in _tellings(tray, season, booklets, owners):
        seats = [Seat(teller, line.land, line.conceded), *(Seat(*seat) for seat in line.opponents)]
        for code in owners.intersection(seat.code for seat in line.opponents):
            witnesses[code].append(Witness(teller, line.played_on, Result.of(seats)))
    today = timezone.localdate()
    for booklet in booklets:
        owner = booklet.player.pupil.code
        mates = clubs[booklet.player.club_id] - {owner}
        yield booklet, Knowledge(*season.span, owner, registered, mates, witnesses[owner], today)


def _tellings(
    tray: Tray, season: Season, booklets: list[Booklet], owners: set[int]
) -> Iterator[tuple[int, Line]]:
    """Each with its teller's code: the rows that count, and the tray's own that do not yet."""
    rows = access.rows_of(tray.viewer).filter(played_on__range=season.span).select_related("pupil")
    seen = set()
    for chunk in chunks(owners):
        for row in rows.filter(pk__in=Mention.objects.filter(code__in=chunk).values("row")):
            if row.pk not in seen:
                seen.add(row.pk)
                yield row.pupil.code, Line.of(row)
    same_place = access.rows_of(tray.viewer).filter(
        booklet=OuterRef("booklet"), number=OuterRef("number")
    )
    scans = tray.rows().filter(
        ~Exists(same_place),
        is_sure=True,
        state__in=[ScannedRow.State.READY, ScannedRow.State.ACCEPTED],
        booklet__player__club__in={booklet.player.club_id for booklet in booklets},
        played_on__range=season.span,
    )
    for scan in scans.annotate(teller=F("booklet__player__pupil__code")):
        if line := line_of(scan):
            yield scan.teller, line

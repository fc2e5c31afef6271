"""A club's season, as its teacher asks about it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from vuk_league.league import access
from vuk_league.league.booklets import imprints, issuing
from vuk_league.league.models import (
    TEAM_SIZE,
    Admission,
    Award,
    Booklet,
    BookletParcel,
    Club,
    Membership,
    Player,
    Season,
    Standing,
    Team,
)
from vuk_league.league.registration import lineups, waiting
from vuk_league.league.search import class_pattern, matching
from vuk_league.league.standings import tables


def _has_booklet(**lookups: object) -> Q:
    return Q(Exists(Booklet.objects.filter(player=OuterRef("pk"), **lookups)))


_PRESENT = Q(pupil__erased_at=None)
_PLAYING = _PRESENT & Q(admission=Admission.APPROVED, season__closed_at=None)
_OUT = _has_booklet(state=Booklet.State.ISSUED)
_OUTDATED = Booklet.objects.filter(issuing.IS_LATEST, imprints.OUTDATED, state=Booklet.State.ISSUED)
_OWED = Award.objects.filter(pupil=OuterRef("pupil"), season=OuterRef("season"))
_COMING = _has_booklet(
    parcels__state__in=BookletParcel.WAITING, parcels__club=OuterRef("pupil__club")
)
GROUPS = {
    "pending": waiting.PLAYER_WAITS,
    "refused": _PRESENT & Q(admission=Admission.REFUSED),
    "approved": Q(admission=Admission.APPROVED),
    "unprinted": _PLAYING & _has_booklet(state=Booklet.State.ISSUED, printed_at=None) & ~_COMING,
    "by_post": _PLAYING & _COMING,
    "outdated": _PLAYING & Q(Exists(_OUTDATED.filter(player=OuterRef("pk")))),
    "bookless": _PLAYING & ~_OUT,
    "out": _PRESENT & _OUT,
    "arrived": _has_booklet(received_at__isnull=False),
    "cards": Q(Exists(_OWED.granted())),
    "unconsented": _PLAYING & Q(pupil__consented_at=None),
}
"""The players whom the overview counts, and can show on their own."""


@dataclass(frozen=True)
class Summary:
    players: dict[str, int]
    """How many there are in each of `GROUPS`, and under "all"."""
    games: int
    cards_coming: int
    cards_posted: int
    next_deadline: date | None


@dataclass(frozen=True)
class PlayerLine:
    player: Player
    team: Team | None
    booklets: list[Booklet]
    awards: list[Award]
    rank: int | None


@dataclass(frozen=True)
class TeamLine:
    team: Team
    vacancies: int
    rank: int | None


def summary(club: Club, season: Season) -> Summary:
    players = _own(club, season)
    awards = Award.objects.filter(season=season, pupil__in=players.values("pupil"))
    deadline = season.deadlines.filter(due_on__gte=timezone.localdate()).first()
    return Summary(
        players=players.aggregate(
            all=Count("pk"), **{name: Count("pk", filter=group) for name, group in GROUPS.items()}
        ),
        games=players.aggregate(games=Sum("standing__games", default=0))["games"],
        cards_coming=awards.owed().count(),
        cards_posted=awards.posted().count(),
        next_deadline=deadline.due_on if deadline and not season.is_closed else None,
    )


def players(club: Club, season: Season, *, group: str = "", query: str = "") -> QuerySet[Player]:
    """In Hungarian order, the erased last. `query` is part of a name, a class or a code."""
    wanted = matching(
        query,
        "pupil__folded",
        also=lambda term: (
            Q(class_label__iregex=f"^{class_pattern(term)}") | Q(pupil__code__startswith=term)
        ),
    )
    found = _own(club, season).filter(GROUPS.get(group, Q()), wanted)
    return (
        found.select_related("pupil", "standing")
        .alias(is_present=_PRESENT)
        .order_by("-is_present", "pupil__sort_key", "pk")
    )


def player_lines(season: Season, page: Iterable[Player]) -> list[PlayerLine]:
    page = list(page)
    booklets: dict[int, list[Booklet]] = defaultdict(list)
    awards = defaultdict(list)
    in_use = Q(player__in=season.players.filter(_PLAYING))
    for booklet in Booklet.objects.filter(player__in=page).annotate(
        is_in_use=in_use, is_outdated=Exists(_OUTDATED.filter(in_use, pk=OuterRef("pk")))
    ):
        booklets[booklet.player_id].append(booklet)
    granted = season.awards.granted().select_related("prize_card")
    for award in granted.filter(pupil__in=[player.pupil_id for player in page]):
        awards[award.pupil_id].append(award)
    places = Membership.objects.filter(player__in=page, left_on=None).select_related("team")
    teams = {membership.player_id: membership.team for membership in places}
    ranks = _ranks(page)
    return [
        PlayerLine(p, teams.get(p.pk), booklets[p.pk], awards[p.pupil_id], ranks.get(p.pk))
        for p in page
    ]


def teams(club: Club, season: Season) -> QuerySet[Team]:
    return club.teams.filter(season=season).select_related("standing")


def team_lines(page: Iterable[Team]) -> list[TeamLine]:
    page = list(page)
    places = lineups.filled_places().filter(team__in=page)
    sizes = dict(places.values_list("team").annotate(Count("pk")))
    ranks = _ranks(page)
    return [TeamLine(t, TEAM_SIZE - sizes.get(t.pk, 0), ranks.get(t.pk)) for t in page]


def narrower_ranks(entry: Player | Team) -> list[tables.ScopedRank]:
    return tables.narrower_ranks(entry.standing) if hasattr(entry, "standing") else []


def _own(club: Club, season: Season) -> QuerySet[Player]:
    return access.players_of(club).filter(season=season)


def _ranks(entries: Iterable[Player | Team]) -> dict[int | None, int]:
    """By the entry's key. Before its first game, a rank says nothing."""
    standings: list[Standing] = [
        entry.standing
        for entry in entries
        if hasattr(entry, "standing") and entry.standing.division and entry.standing.games
    ]
    return {p.standing.player_id or p.standing.team_id: p.rank for p in tables.ranked(standings)}

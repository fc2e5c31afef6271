"""What an organiser should know before closing a season, or reopening it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, QuerySet

from vuk_league.league.chunks import chunks
from vuk_league.league.models import (
    ADMITTED,
    Award,
    Batch,
    Booklet,
    Division,
    Membership,
    Player,
    Season,
    Suspicion,
    Team,
)
from vuk_league.league.models.scopes import scope_name
from vuk_league.league.seasons import closing
from vuk_league.league.standings.places import BASIS_OF, held_places, prize_winners
from vuk_league.league.standings.tables import Ranked
from vuk_league.results.entitlements import PLACINGS
from vuk_league.results.judging import Reason, Status
from vuk_league.results.scopes import EACH, NATIONAL, Scope

RUNNERS_UP = 2
"""Shown below the last place that earns a card, since one decision may lift them into it."""
_MIN_PLACES, _MAX_PLACES = 3, 50


@dataclass(frozen=True)
class TopPlace:
    place: Ranked
    earns_card: bool
    unsettled_rows: int
    """Doubted or held."""
    open_booklets: int
    """Neither typed in nor lost."""

    @property
    def confirmed_percent(self) -> int:
        """Rounded down, so that 100 means all of it."""
        standing = self.place.standing
        return int(100 * standing.confirmed_points / standing.points) if standing.points else 100


def tables_to_check(season: Season, division: Division) -> list[Scope]:
    """The national ones, and those of a county that a rule names. Every county's are too many."""
    rules = season.award_rules.filter(basis=BASIS_OF[division]).exclude(county__in=["", EACH])
    groups = ["", *season.groups_of(division)]
    named = {
        Scope(rule.county, group)
        for rule in rules
        for group in groups
        if rule.scope.names(Scope(rule.county, group))
    }
    return [*(Scope(age_group=group) for group in groups), *sorted(named)]


def top_places(season: Season, division: Division, scope: Scope = NATIONAL) -> list[TopPlace]:
    rules = season.award_rules.filter(basis=BASIS_OF[division])
    awarded = max((rule.threshold for rule in rules if rule.scope.names(scope)), default=0)
    depth = min(max(awarded, _MIN_PLACES) + RUNNERS_UP, _MAX_PLACES)
    places = closing.leaders(season, division, scope, down_to=depth)[:_MAX_PLACES]

    pupils = {p.standing.pk: {p.standing.player.pupil_id} for p in places if p.standing.player}
    memberships = Membership.objects.filter(team__in=[p.standing.team_id for p in places])
    for standing_id, pupil_id in memberships.values_list("team__standing", "player__pupil"):
        pupils.setdefault(standing_id, set()).add(pupil_id)
    everybody = set().union(*pupils.values())
    unsettled = season.verdicts.filter(
        pupil__in=everybody, status__in=[Status.DOUBTED, Status.HELD]
    )
    rows = Counter(unsettled.values_list("pupil", flat=True))
    still_open = Booklet.objects.filter(
        player__season=season,
        player__pupil__in=everybody,
        state__in=[Booklet.State.ISSUED, Booklet.State.RECEIVED],
    )
    booklets = Counter(still_open.values_list("player__pupil", flat=True))
    return [
        TopPlace(
            place,
            earns_card=place.rank <= awarded,
            unsettled_rows=sum(rows[pupil] for pupil in pupils[place.standing.pk]),
            open_booklets=sum(booklets[pupil] for pupil in pupils[place.standing.pk]),
        )
        for place in places
    ]


class SuspectPlace(NamedTuple):
    place: int
    table: str
    """Empty for the national one."""
    holder: str
    """The team; or, where a club is the suspect, its pupil."""


def suspects_in_places(season: Season) -> list[tuple[Suspicion, list[SuspectPlace]]]:
    """In any table, on its podium or as far down as its cards go. The best placed first."""
    suspicions = season.suspicions.open().select_related(
        "player__pupil", "player__club__school", "club__school"
    )
    if not suspicions:
        return []
    of_players = {each.player_id: each for each in suspicions if each.player_id}
    of_clubs = {each.club_id: each for each in suspicions if each.club_id}
    held = held_places(season)
    players: dict[int, Player] = {}
    teams: dict[int | None, Team] = {}
    for chunk in chunks(held):
        players |= season.players.select_related("pupil").in_bulk(
            {each.player_id for each in chunk}
        )
        teams |= Team.objects.in_bulk({each.team_id for each in chunk})
    found: dict[Suspicion, set[SuspectPlace]] = defaultdict(set)
    for each in held:
        player, team = players[each.player_id], teams.get(each.team_id)
        place = SuspectPlace(each.place, scope_name(each.scope), team.name if team else "")
        if suspicion := of_players.get(player.pk):
            found[suspicion].add(place)
        if suspicion := of_clubs.get(team.club_id if team else player.club_id):
            found[suspicion].add(place._replace(holder=place.holder or player.pupil.private_name))
    return [(suspicion, sorted(places)) for suspicion, places in found.items()]


def entries_without_county(season: Season) -> int:
    """After the close they can no longer join a county's table."""
    return season.standings.filter(division__in=Division.values, county="").count()


def booklets_still_out(season: Season) -> int:
    out = Booklet.objects.filter(player__season=season, state=Booklet.State.ISSUED)
    return out.filter(player__admission__in=ADMITTED).count()


def unsent_work(season: Season) -> QuerySet[Batch]:
    """The batches that clubs have typed and not sent, or not sent again, with their `booklets`."""
    return (
        season.batches.filter(state__in=[Batch.State.OPEN, Batch.State.RETURNED])
        .annotate(booklets=Count("proposals"))
        .filter(booklets__gt=0)
        .select_related("club__school")
        .order_by("-booklets", "pk")
    )


def placing_cards(season: Season) -> list[tuple[str, int]]:
    """For each rule on placings, its card and how many pupils would hold it after the close."""
    return [(rule.card, len(players)) for rule, players in prize_winners(season).items()]


def late_rows(season: Season) -> int:
    return season.verdicts.filter(status=Status.WAITING, reason=Reason.SEASON_CLOSED).count()


def placings_granted(season: Season) -> dict[str, int]:
    """How many of a closed season's cards for placings are `earned`, `packed` and `posted`."""
    keys = season.award_rules.filter(basis__in=PLACINGS).values("key")
    awards = Award.objects.filter(season=season, key__in=keys, entitled=True)
    return {state: awards.in_state(state).count() for state in ("earned", "packed", "posted")}

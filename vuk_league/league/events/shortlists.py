"""Inviting the top of a table to a final. The order is fixed when the invitations go out."""

from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.events import guests, notices, qualifying, tournaments
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Division, Event, Qualifier, Shortlist, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import arrears, tables
from vuk_league.results.scopes import Scope

MAX_PLACES = 250
MAX_IN_LINE = 250
"""Behind the places. The line ends with all who share its last rank."""


@dataclass(frozen=True)
class Selection:
    """The top of a table, before anybody is told. Nothing in it is saved."""

    shortlist: Shortlist
    line: list[Qualifier]
    invited: list[Qualifier]
    passed_over: list[Qualifier]
    """Good enough for a place, but invited from another table already."""

    @property
    def fingerprint(self) -> str:
        invited = sorted((each.pupil_id or 0, each.team_id or 0) for each in self.invited)
        return sha256(repr(invited).encode()).hexdigest()[:16]


def select(
    event: Event,
    *,
    division: str,
    places: int,
    county: str = "",
    grade: int | None = None,
    age_group: str = "",
) -> Selection:
    """Nobody qualifies without a game. All who share the last place are invited."""
    _check_places(places)
    if age_group and age_group not in event.season.groups_of(division):
        raise Refusal(_("This leaderboard has no such age group."), field="age_group")
    table = {"division": division, "county": county, "age_group": age_group, "grade": grade}
    if event.shortlists.filter(**table).exists():
        raise Refusal(_("This table's invitations have gone out. You can give it more places."))
    shortlist = Shortlist(event=event, places=places, **table)
    line = _line(shortlist)
    free = qualifying.not_invited_elsewhere(event, line)
    invited = qualifying.next_in_line(free, places)
    if not invited:
        raise Refusal(_("Nobody in this table has played a game and is still to be invited."))
    others = {id(each) for each in free}
    passed = [each for each in line if each.rank <= invited[-1].rank and id(each) not in others]
    return Selection(shortlist, line, invited, passed)


@write_lock()
def invite_top(
    *,
    actor: Actor,
    event: Event,
    division: str,
    places: int,
    county: str = "",
    grade: int | None = None,
    age_group: str = "",
    answer_by: date | None = None,
    seen: str | None = None,
) -> Shortlist:
    """`seen` is the fingerprint of the selection that the actor has looked at."""
    _require_inviting(actor, event)
    arrears.require_none()
    if answer_by and not timezone.localdate() <= answer_by <= event.played_on:
        raise Refusal(_("Choose a day from today to that of the tournament."), field="answer_by")
    selection = select(
        event, division=division, places=places, county=county, grade=grade, age_group=age_group
    )
    if seen not in (None, selection.fingerprint):
        raise Refusal(_("The table has changed since you looked. Check the list again."))
    shortlist = selection.shortlist
    shortlist.answer_by, shortlist.sent_by = answer_by, access.user_of(actor)
    shortlist.save()
    Qualifier.objects.bulk_create(selection.line, batch_size=200)
    qualifying.fill_places(shortlist, moving_up=False)
    return shortlist


@write_lock()
def change_places(*, actor: Actor, shortlist: Shortlist, places: int) -> list[Qualifier]:
    """Gives those who move up. With fewer places, nobody loses an invitation that they have."""
    _require_inviting(actor, shortlist.event)
    _check_places(places)
    shortlist.places = places
    Shortlist.objects.filter(pk=shortlist.pk).update(places=places)
    return qualifying.fill_places(shortlist)


@write_lock()
def withdraw_shortlist(*, actor: Actor, shortlist: Shortlist) -> None:
    """The way out of invitations that were sent by mistake."""
    event = shortlist.event
    tournaments.require_organisers_own(actor, event)
    if event.has_begun:
        raise Refusal(_("The tournament has begun."))
    holding = list(qualifying.whole(shortlist.qualifiers.filter(state__in=Qualifier.HOLDING)))
    for qualifier in holding:
        if qualifier.state == Qualifier.State.COMING:
            qualifying.withdraw_players(qualifier)
    Shortlist.objects.filter(pk=shortlist.pk).delete()
    notices.tell((each.club for each in holding), event, "called_off")


def _check_places(places: int) -> None:
    if not 1 <= places <= MAX_PLACES:
        raise Refusal(_("Give 1 to %s places.") % MAX_PLACES, field="places")


def _require_inviting(actor: Actor, event: Event) -> None:
    tournaments.require_organisers_own(actor, event)
    guests.require_ahead(event)
    if event.has_begun:
        raise Refusal(_("The tournament has begun."))


def _line(shortlist: Shortlist) -> list[Qualifier]:
    scope = Scope(shortlist.county, shortlist.age_group)
    table = tables.table(shortlist.event.season, shortlist.division, scope).filter(games__gt=0)
    if shortlist.division == Division.INDIVIDUALS:
        table = table.filter(player__pupil__erased_at=None)
    if shortlist.grade:
        table = table.filter(grade=shortlist.grade)
    cut = min(table.values_list("merit", flat=True)[: shortlist.places + MAX_IN_LINE], default="")
    best = table.filter(merit__gte=cut).select_related("player__pupil__club__school")
    ranks: dict[str, int] = {}
    return [
        _qualifier(shortlist, standing, ranks.setdefault(standing.merit, place))
        for place, standing in enumerate(best, start=1)
    ]


def _qualifier(shortlist: Shortlist, standing: Standing, rank: int) -> Qualifier:
    pupil = standing.player.pupil if standing.player else None
    return Qualifier(shortlist=shortlist, pupil=pupil, team=standing.team, rank=rank)

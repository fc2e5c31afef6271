"""Another's tournament, as a club that plays in it sees it."""

from typing import NamedTuple

from django.db.models import QuerySet

from vuk_league.hungarian.alphabet import sort_key
from vuk_league.league import access, visibility
from vuk_league.league.events import listings, qualifying
from vuk_league.league.events.listings import NamedPlacing
from vuk_league.league.events.progress import Competitor, Progress
from vuk_league.league.models import Club, Event, Pupil, Qualifier, Team


class Visit:
    """Of the other clubs' pupils it has the code, or the name and school if those are public."""

    def __init__(self, club: Club, event: Event) -> None:
        self.club, self.progress = club, Progress(event)
        pupils = Pupil.objects.filter(participations__event=event)
        self._own = set(access.pupils_of(club).filter(pk__in=pupils).values_list("pk", flat=True))
        self._known = {pupil.pk: pupil for pupil in visibility.known_to(club, list(pupils))}
        everybody = self.progress.competitors
        self.progress.competitors = {pk: self._as_known(each) for pk, each in everybody.items()}

    @property
    def own(self) -> list[Competitor]:
        everybody = self.progress.by_name(self.progress.competitors)
        return [each for each in everybody if each.pupil_id in self._own]

    @property
    def players(self) -> list[NamedPlacing]:
        who = self.progress.competitors
        return [
            line if who[line.placing.id].pupil_id in self._known else line._replace(school="")
            for line in listings.player_placings(self.progress)
        ]

    @property
    def teams(self) -> list[NamedPlacing]:
        return publicly_named_teams(self.progress)

    def _as_known(self, who: Competitor) -> Competitor:
        pupil = self._known.get(who.pupil_id)
        name = (pupil and pupil.name) or str(who.code)
        return who._replace(name=name, sort_key=sort_key(name))


class Invited(NamedTuple):
    qualifier: Qualifier
    pupils: list[Pupil]
    """A team's members on the day."""
    is_incomplete: bool
    """They are coming, but not all of these are entered, as after a substitution."""


def publicly_named_teams(progress: Progress) -> list[NamedPlacing]:
    lines = listings.team_placings(progress)
    teams = Team.objects.in_bulk([line.placing.id for line in lines])
    named = [line._replace(name=teams[line.placing.id].public_name) for line in lines]
    return sorted(named, key=lambda line: (line.placing.rank, sort_key(line.name)))


def invitations_to(club: Club, event: Event) -> list[Invited]:
    entered = set(event.participants.filter(has_left=False).values_list("pupil", flat=True))
    found = []
    own = access.qualifiers_of(club).filter(shortlist__event=event)
    for qualifier in qualifying.whole(own).order_by("shortlist", "rank", "pk"):
        pupils = list(qualifying.players_for(qualifier))
        is_coming = qualifier.state == Qualifier.State.COMING
        is_incomplete = is_coming and any(pupil.pk not in entered for pupil in pupils)
        found.append(Invited(qualifier, pupils, is_incomplete))
    return found


def awaiting_answer(club: Club) -> QuerySet[Event]:
    silent = access.qualifiers_of(club).filter(state=Qualifier.State.INVITED)
    events = Event.objects.ahead().filter(pk__in=silent.values("shortlist__event"))
    return events.order_by("played_on")

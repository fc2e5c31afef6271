"""Where each player of a household stands, from approval to the next season."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone

from vuk_league.hungarian.classes import next_class
from vuk_league.hungarian.problems import Unreadable
from vuk_league.league import access
from vuk_league.league.booklets import by_post
from vuk_league.league.clubs import households
from vuk_league.league.entry import proposals
from vuk_league.league.events import visits
from vuk_league.league.models import (
    Batch,
    Booklet,
    BookletParcel,
    Event,
    GuardianLink,
    Inquiry,
    Player,
    Pupil,
    Season,
    User,
)
from vuk_league.league.news import reminders
from vuk_league.league.parcels import choosing
from vuk_league.league.privacy import guardians
from vuk_league.league.pupils import overview
from vuk_league.league.registration import window
from vuk_league.league.review import inquiries


@dataclass(frozen=True)
class Steps:
    pupil: Pupil
    player: Player
    """Of the season that was asked for, or else of the one that matters now."""
    seasons: list[Season]
    booklets: list[Booklet]
    rank: int | None
    batch: Batch | None
    typed: int
    """How many booklets were typed at home, and do not count yet."""
    deadline: date | None
    by_post: list[BookletParcel]
    reminded: reminders.Reminded | None
    cards: list[choosing.OwnCard]
    inquiries: list[Inquiry]
    events: list[Event]
    """Others' tournaments of the season, to which they are invited or go."""
    unanswered: list[Event]
    guardian_link: GuardianLink | None
    next_season: Season | None

    @property
    def booklet(self) -> Booklet | None:
        return self.booklets[-1] if self.booklets else None


def steps_of(user: User, chosen: str = "") -> list[Steps]:
    pupils = households.entered_pupils(user).select_related("club__school")
    return [_steps(user, pupil, chosen) for pupil in pupils]


def season_to_enter(user: User, pupil: Pupil) -> Season | None:
    """The first that takes registrations, after the pupil's last."""
    last = Season.objects.filter(players__pupil=pupil).first()
    offered = reversed(window.seasons_on_offer(user))
    return next((it for it in offered if not last or it.starts_on > last.starts_on), None)


def likely_class(pupil: Pupil, season: Season) -> str:
    last = pupil.players.order_by("-season__starts_on")[0]
    label = last.class_label
    try:
        for _year in range(season.years_since(last.season)):
            label = next_class(label).label
    except Unreadable:
        return ""
    return label


def _steps(user: User, pupil: Pupil, chosen: str) -> Steps:
    players = list(
        pupil.players.select_related("season", "standing").order_by("-season__starts_on")
    )
    player = next((each for each in players if each.season.slug == chosen), players[0])
    season, household = player.season, pupil.club
    (line,) = overview.player_lines(season, [player])
    deadline = season.deadlines.filter(due_on__gte=timezone.localdate()).first()
    questions = access.inquiries_of(household).unanswered()
    return Steps(
        pupil=pupil,
        player=player,
        seasons=[each.season for each in players],
        booklets=line.booklets,
        rank=line.rank,
        batch=access.batches_of(household).filter(season=season).order_by("pk").last(),
        typed=proposals.to_send(household, season).filter(booklet__player=player).count(),
        deadline=deadline.due_on if deadline else None,
        by_post=list(by_post.news_for(household, season)),
        reminded=reminders.standing_reminder(household),
        cards=choosing.own_cards(pupil),
        inquiries=list(inquiries.whole(questions.filter(Q(player__pupil=pupil) | Q(player=None)))),
        events=list(access.visits_of(household).filter(season=season).order_by("played_on")),
        unanswered=list(visits.awaiting_answer(household)),
        guardian_link=guardians.latest_link(pupil),
        next_season=season_to_enter(user, pupil),
    )

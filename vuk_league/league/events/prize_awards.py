"""Keeps the awards for a tournament's prizes in step with its standings."""

from vuk_league.league.events.progress import Competitor, Progress
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Award, CardKind, Event, Job, Prize
from vuk_league.league.models.awards import PRIZE_KEY, AwardQuerySet
from vuk_league.league.standings import awards, dealing


def winners(progress: Progress, prize: Prize) -> list[Competitor]:
    """All who share a place get its card. Nobody gets one without having played a game."""
    lines = progress.team_standings if prize.for_teams else progress.standings
    placed = {line.id for line in lines if prize.first_place <= line.rank <= prize.last_place}
    return [
        each
        for each in progress.by_name(progress.have_played)
        if (each.team_id if prize.for_teams else each.id) in placed
    ]


def follow(event: Event) -> None:
    """After a change that may move the standings."""
    if event.club_id is None and event.prizes.filter(is_given=True).exists():
        update(event)


def update(event: Event) -> None:
    assert_locked()
    awards.reconcile(awards_of(event).values_list(*awards.StoredAward._fields), _due(event))
    dealing.update(set(awards_of(event).values_list("pupil", flat=True)))


def awards_of(event: Event) -> AwardQuerySet:
    return Award.objects.filter(season=event.season_id, key__startswith=key_stem(event))


def key_stem(event: Event) -> str:
    return f"{PRIZE_KEY}{event.public_id}-"


def run(job: Job) -> None:
    """The season's scoring, a line-up or a merge can move an event's standings from outside."""
    given = Event.objects.filter(prizes__is_given=True, season__closed_at=None).distinct()
    for event in list(given):
        with write_lock():
            follow(event)


def _due(event: Event) -> list[awards.DueCard]:
    progress = Progress(event)
    due = {
        (winner.pupil_id, prize.key): prize.card
        for prize in event.prizes.filter(is_given=True)
        for winner in winners(progress, prize)
    }
    return [
        awards.DueCard(pupil_id, event.season_id, key, CardKind.MASTER, card)
        for (pupil_id, key), card in due.items()
    ]

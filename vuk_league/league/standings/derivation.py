"""From the facts to verdicts, standings, awards and suspicions.

A use case that changes facts calls `derive` in the same transaction. What comes out depends on the
facts alone, never on the order in which they came, so `rebuild` gives the same.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef

from vuk_league.league import planner
from vuk_league.league.compiled import Ids
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Job, Player, Pupil, Row, Season
from vuk_league.league.standings import arrears, screening, steps, verdicts
from vuk_league.league.standings.public_lines import relist
from vuk_league.league.standings.steps import Step


def derive(season: Season, pupil_ids: Ids, due: Collection[Step] = steps.AFTER_NEW_FACTS) -> None:
    """Bring a season up to date after a change to these pupils' rows, booklets or registration.

    Their opponents and teams are found from them. A change of rules names the steps that rest on
    it. Inside `arrears.allowed()`, the work for many pupils is left to a job.
    """
    assert_locked()
    season.refresh_from_db()
    if season.is_closed:
        _keep_frozen(season, pupil_ids)
    elif arrears.takes(pupil_ids):
        arrears.add(season, pupil_ids, due)
    else:
        _take_steps(season, {step: set(pupil_ids) for step in due})


def _take_steps(season: Season, due: dict[Step, set[int]]) -> None:
    waiting = defaultdict(set, due)
    for step in Step:
        is_long = len(waiting[step]) > steps.MAX_PUPILS_A_STEP
        for number, piece in enumerate(steps.pieces(waiting[step])):
            if is_long and number % planner.PIECES_BETWEEN_LOOKS == 0:
                planner.refresh_statistics()
                planner.prefer_indexes()
            for later, reached in steps.take(step, season, piece).items():
                waiting[later] |= reached


def _keep_frozen(season: Season, pupil_ids: Ids) -> None:
    for piece in steps.pieces(pupil_ids):
        verdicts.park_new_rows(season, piece)
    screening.update(season, pupil_ids)
    relink(pupil_ids)


def derive_schools(school_ids: Ids) -> None:
    """After a change of their names or counties, or a merge."""
    relist(school_ids=school_ids)
    screening.update_schools(school_ids)


@write_lock()
def rebuild(season: Season) -> None:
    """Derive a whole season afresh. A closed one keeps its frozen tables."""
    rows = Row.objects.filter(pupil=OuterRef("pk"), played_on__range=season.span)
    players = Player.objects.filter(pupil=OuterRef("pk"), season=season)
    everybody = Pupil.objects.filter(Exists(players) | Exists(rows)).order_by()
    pupil_ids = list(everybody.values_list("pk", flat=True))
    derive(season, pupil_ids, steps.EVERYTHING)
    if season.is_closed:
        _take_steps(season, {Step.INDEX: set(pupil_ids), Step.RELIST: set(pupil_ids)})


def run_rebuild(job: Job) -> None:
    """Queued by an upgrade that changes what follows from the facts."""
    with arrears.caught_up(job):
        for season in Season.objects.filter(pk__in=job.params["seasons"], closed_at=None):
            rebuild(season)

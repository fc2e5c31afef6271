"""From the facts to verdicts, standings, awards and suspicions.

A use case that changes facts calls `derive` in the same transaction. What comes out depends on the
facts alone, never on the order in which they came, so `rebuild` gives the same.
"""

from collections.abc import Collection

from django.apps import apps
from django.db import connection
from django.db.models import Q

from vuk_league.league.chunks import chunks
from vuk_league.league.gamelogs.linking import relink
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Booklet, Job, Row, Season
from vuk_league.league.standings import awards, mentions, repeats, screening, totals, verdicts
from vuk_league.league.standings.public_lines import relist

_LARGE = 1000


def derive(season: Season, pupil_ids: Collection[int]) -> None:
    """Bring a season up to date after a change to these pupils' rows, booklets or registration.

    Their opponents and teams are found from them.
    """
    assert_locked()
    season.refresh_from_db()
    if season.is_closed:
        for chunk in chunks(pupil_ids):
            verdicts.park_new_rows(season, chunk)
        screening.update(season, pupil_ids)
        relink(pupil_ids)
        return
    is_large = len(pupil_ids) >= _LARGE
    if is_large:
        _refresh_statistics()
    affected = set(pupil_ids)
    for chunk in chunks(sorted(pupil_ids), 200):
        affected |= verdicts.update(season, chunk)
    if is_large:
        _refresh_statistics()
    derive_totals(season, affected)
    screening.update(season, affected)
    relink(affected)


def derive_totals(season: Season, pupil_ids: Collection[int]) -> None:
    """From these pupils' verdicts, as they stand, to their standings, awards and teams."""
    assert_locked()
    team_ids: set[int] = set()
    for chunk in chunks(sorted(pupil_ids)):
        team_ids |= totals.update_players(season, chunk)
        awards.update(chunk)
    for chunk in chunks(sorted(team_ids), 150):
        totals.update_teams(season, chunk)


def derive_schools(school_ids: Collection[int]) -> None:
    """After a change of their names or counties, or a merge."""
    relist(school_ids=school_ids)
    screening.update_schools(school_ids)


@write_lock()
def rebuild(season: Season) -> None:
    """Derive a whole season afresh. A closed one keeps its frozen tables."""
    rows = Row.objects.filter(played_on__range=season.span)
    mentions.update(rows.only("against").iterator(2000))
    booklets = Booklet.objects.filter(Q(player__season=season) | Q(pk__in=rows.values("booklet")))
    repeats.update(booklets.values_list("pk", flat=True))
    owners = rows.values_list("pupil", flat=True)
    derive(season, {*owners.distinct(), *season.players.values_list("pupil", flat=True)})
    if season.is_closed:
        relist(school_ids=set(season.players.values_list("club__school", flat=True)))


def run_rebuild(job: Job) -> None:
    """Queued by an upgrade that changes what follows from the facts."""
    for season in Season.objects.filter(pk__in=job.params["seasons"], closed_at=None):
        rebuild(season)


def _refresh_statistics() -> None:
    """A planner that takes a freshly filled table for empty would scan it for every chunk."""
    with connection.cursor() as cursor:
        for model in apps.get_app_config("league").get_models():
            if not model.__name__.startswith("Historical"):
                cursor.execute(f"ANALYZE {model._meta.db_table}")

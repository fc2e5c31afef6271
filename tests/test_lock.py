import pytest

from vuk_league.league.lock import write_lock
from vuk_league.league.standings.derivation import derive


def test_step_of_a_use_case_runs_only_under_the_lock(season):
    with write_lock():
        with write_lock():
            derive(season, [])
        derive(season, [])
    with pytest.raises(AssertionError, match="write lock"):
        derive(season, [])

import pytest
from django.template.loader import render_to_string

from tests.factories import DAY, make_individual, write
from vuk_league import engine
from vuk_league.league.logs import linking, submission
from vuk_league.league.logs.submission import Child
from vuk_league.league.models import Row
from vuk_league.league.models.logs import GameLog

OPENING = """Játékosok: Bea, András  # Kiss Bea kezd
1. Bea: köröl
1. András: köröl
2. Bea: köröl
2. András: kijátszik Fazekas-fémlepke; határra Fazekas-fémlepke; foglal Fazekas-fémlepke
"""
VALID = OPENING + "Vége: Bea 24, András 26\n"
INVALID = OPENING + "3. Bea: Ap 99\nVége: Bea 24, András 26\n"
UNVERIFIED = OPENING + "3. Bea: kijátszik Hiúz\nVége: Bea 24, András 26\n"


@pytest.fixture
def bea(season, club):
    return make_individual(season, "Kiss Bea", club=club)


@pytest.fixture
def andras(season):
    return make_individual(season, "Nagy András")


@pytest.fixture
def submit(bea, andras):
    def submit(text=VALID, **game):
        if "row" not in game:
            game = {"played_on": DAY, "opponents": [andras.pupil.code]} | game
        game = {"actor": Child(bea.pupil.token), "pupil": bea.pupil, "seat": 0} | game
        return submission.submit_log(text=text, **game)

    return submit


def fresh(log):
    return GameLog.objects.get(pk=log.pk)


def test_valid_finished_log_with_the_rows_figures_marks_it_checked(bea, andras, submit):
    row = write(bea, andras, 24, 26)
    log = submit()
    assert (log.row, log.status, log.engine_version) == (row, "checked", engine.VERSION)


def test_stored_log_has_no_name_and_no_comment(submit):
    submit(INVALID)
    stored = str(GameLog.objects.values().get())
    assert "P1" in stored
    assert not any(word in stored for word in ("Bea", "András", "kezd"))


def test_badge_makes_no_query_for_prefetched_logs(bea, andras, submit, django_assert_num_queries):
    submit(row=write(bea, andras, 24, 26))
    row = Row.objects.prefetch_related("logs").get()
    with django_assert_num_queries(0):
        assert "checked by the rules" in render_to_string("play/log_badge.html", {"row": row})


def test_relinking_pupils_without_logs_is_one_query(bea, django_assert_num_queries):
    with django_assert_num_queries(1):
        linking.relink([bea.pupil_id])

from types import SimpleNamespace

import pytest

from tests.api.calling import LOG, Caller
from tests.factories import DAY, make_individual, make_team, members, play
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.entry import proposals
from vuk_league.league.entry.rows import Line
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Award, Batch, Job, Opponent
from vuk_league.league.privacy.consent import record_consent
from vuk_league.printing import orders


@pytest.fixture
def visitor(db):
    return Caller()


@pytest.fixture
def as_teacher(teacher, club):
    return Caller(teacher)


@pytest.fixture
def as_organiser(organiser):
    return Caller(organiser)


@pytest.fixture
def league(season, club, teacher):
    """The teacher's club with one of everything. Only Anna and Bence have consent."""
    anna = make_individual(season, "Nyílt Anna", club=club)
    rival = make_individual(season, "Titkos Ivó")
    names = ["Nyílt Bence", "Titkos Csenge", "Titkos Dorka", "Titkos Ernő"]
    team = make_team(season, "Sasok", club=club, names=names)
    bence, csenge, dorka, _erno = members(team)
    pending = make_individual(season, "Titkos Flóra", club=club, approved=False)
    record_consent(actor=SHELL, pupils=[anna.pupil, bence.pupil])
    for _ in range(4):
        play(anna, rival)
    row, _witness = play(anna, bence, 24, 26)
    play(csenge, bence)
    log = submit_log(actor=SHELL, pupil=anna.pupil, text=LOG, seat=0, row=row)
    proposals.propose_rows(
        actor=teacher,
        booklet=dorka.booklets.get(),
        version="0.0",
        lines=[Line(1, DAY, 30, (Opponent(anna.pupil.code, 20),))],
        finished=False,
    )
    (job,) = orders.order_booklets(actor=teacher, season=season, club=club)
    jobs.attach_file(job, name="fuzetek.pdf", content=b"%PDF", pupil_ids=[anna.pupil_id])
    Job.objects.filter(pk=job.pk).update(state="done")
    return SimpleNamespace(
        **{"anna": anna, "bence": bence, "csenge": csenge, "dorka": dorka, "rival": rival},
        **{"team": team, "pending": pending, "row": row, "log": log, "job": job},
        award=Award.objects.get(pupil=anna.pupil),
        batch=Batch.objects.get(),
    )

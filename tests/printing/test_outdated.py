"""Paper that no longer says what the league does."""

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from tests.factories import DAY, make_reserve, make_team, members
from tests.pages import text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import imprints
from vuk_league.league.clubs import childrens_links
from vuk_league.league.models import Booklet, Job, Pupil, School
from vuk_league.league.pupils import corrections, overview
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions, lineups
from vuk_league.printing import orders


@pytest.fixture
def team(season, club):
    return make_team(season, "Sasok", club=club)


def order(team, **choices):
    """A finished job, without the wait for a real PDF."""
    (job,) = orders.order_booklets(actor=SHELL, season=team.season, club=team.club, **choices)
    asked = orders.Order.of(job)
    named = [b.player.pupil_id for b in Booklet.objects.filter(pk__in=asked.booklet_ids)]
    imprint = orders.Subjects.of(asked).imprint(named)
    jobs.attach_file(job, name="a.pdf", content=b"", pupil_ids=named, imprint=imprint)
    Job.objects.filter(pk=job.pk).update(state="done")
    return job


def correct(player, name=None, label=None):
    corrections.correct_pupil(
        actor=SHELL,
        pupil=player.pupil,
        name=name or player.pupil.name,
        player=player,
        class_label=label or player.class_label,
    )


CHANGES = {
    "name": (1, lambda team, one: correct(one, name="Minta Anna")),
    "name, by any route": (1, lambda team, one: Pupil.objects.filter(players=one).update(name="A")),
    "class": (1, lambda team, one: correct(one, label="5.b")),
    "link": (1, lambda team, one: corrections.renew_link(actor=SHELL, pupil=one.pupil)),
    "links": (5, lambda team, one: childrens_links.renew_links(actor=SHELL, club=team.club)),
    "team": (4, lambda team, one: corrections.rename_team(actor=SHELL, team=team, name="Rókák")),
    "school": (5, lambda team, one: School.objects.update(settlement="Példaváros")),
    "substitute": (
        2,
        lambda team, one: lineups.substitute(
            actor=SHELL,
            team=team,
            leaving=one,
            joining=lineups.reserves(team.club, team.season)[0],
            on=DAY,
        ),
    ),
}


@pytest.mark.parametrize("what", CHANGES)
def test_a_change_withholds_the_old_pdf_and_has_the_booklet_printed_again(team, what):
    touched, change = CHANGES[what]
    make_reserve(team)
    old = order(team)
    orders.collect(actor=SHELL, job=old)

    change(team, members(team)[0])

    with pytest.raises(Refusal, match="has changed since this PDF was made"):
        orders.collect(actor=SHELL, job=old)
    assert overview.summary(team.club, team.season).players["outdated"] == touched
    new = order(team, only_unprinted=True)
    assert orders.collect(actor=SHELL, job=new).pupils.count() == touched
    with pytest.raises(Refusal, match="have been printed"):
        order(team, only_unprinted=True)


def test_a_withdrawn_pupils_booklet_is_no_longer_said_to_await_printing(desk, team):
    one = members(team)[0]
    page = url("club:pupil", team.club, one.pupil)
    assert "to be printed" in text(desk.get(page))
    admissions.withdraw_player(actor=SHELL, player=one, on=DAY)
    assert "never printed" in text(desk.get(page))


def test_a_sheet_of_codes_is_withheld_until_the_correction_is_taken_back(desk, team, run_jobs):
    (job,) = orders.order_paper(
        actor=SHELL, paper=orders.Paper.CODES, season=team.season, club=team.club
    )
    run_jobs()
    player = members(team)[0]
    correct(player, label="5.b")
    assert "has changed since this PDF was made" in text(desk.get(url("print:job", job)))
    assert desk.get(url("print:download", job)).status_code == 302
    correct(player, label="5.a")
    assert desk.get(url("print:download", job)).status_code == 200


def test_an_upgrade_takes_what_was_printed_before_it_as_right(team):
    Booklet.objects.update(printed_at=timezone.now())
    loader = MigrationLoader(None)
    migration = loader.get_migration_by_prefix("league", "0009_imprints")
    then = loader.project_state(("league", migration.name)).apps
    migration.operations[-1].code(then, connection.schema_editor())
    assert not Booklet.objects.filter(imprints.TO_PRINT).exists()
    correct(members(team)[0], name="Minta Anna")
    assert Booklet.objects.filter(imprints.TO_PRINT).count() == 1

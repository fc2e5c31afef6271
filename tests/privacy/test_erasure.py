import os
import subprocess
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from tests.at_once import elsewhere
from tests.factories import (
    ClubFactory,
    UserFactory,
    make_individual,
    make_team,
    members,
    name_unchecked,
    play,
)
from vuk_league.hungarian.alphabet import sort_key
from vuk_league.hungarian.names_in_text import Names
from vuk_league.hungarian.text import fold
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.backup.writing import back_up
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Batch, Decision, JobFile, PublicLine, Pupil, Standing
from vuk_league.league.privacy import consent, policy
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.registration import approval
from vuk_league.league.review import decisions
from vuk_league.league.seasons import opening

NAME = "Zselyke-Őri Boróka"


def tables_holding(*needles):
    """By a search of every cell of every table, in any case and with or without accents."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            for cell in (cell for row in cursor.fetchall() for cell in row):
                text = bytes(cell).decode() if isinstance(cell, bytes | memoryview) else str(cell)
                if any(fold(needle) in fold(text) for needle in needles):
                    found.add(table.removeprefix("league_"))
    return found


def test_erasure_leaves_no_trace_of_the_name_and_the_standings_as_they_were(
    season, club, teacher, organiser
):
    child, rival = make_individual(season, NAME, club=club), make_individual(season)
    twin = make_individual(season, "Zselyke Boróka", club=club)
    merge_pupils(actor=SHELL, keep=child.pupil, duplicate=twin.pupil)
    consent.record_consent(actor=teacher, pupils=[child.pupil])
    rows = [play(child, rival) for _ in range(5)]
    reason = "ZSELYKE-ORI BOROKÁT nem láttam játszani."
    decisions.decide(actor=SHELL, kind=Decision.Kind.VOID, rows=rows[0], reason=reason)
    name_unchecked(make_team(season, club=club), f"{NAME} csapata")
    elsewhere = make_team(season, club=ClubFactory(manager=UserFactory()), approved=False)
    approval.refuse(actor=organiser, reason="Boróka Zselyke-Őri már nevezett.", teams=[elsewhere])
    club.recipient, club.address = NAME, f"{NAME}\n7600 Mintafalva, Fő utca 1."
    club.save()
    Batch.objects.create(club=rival.club, season=season, note=f"Ki az a {NAME}?")
    log = f"Játékosok: {NAME}, Ivó  # Boróka kezd\n1. {NAME}: köröl\n"
    submit_log(actor=teacher, pupil=child.pupil, text=log, seat=0, row=rows[1][0])
    job = jobs.enqueue("print", {})
    jobs.attach_file(job, name="a.pdf", content=NAME.encode(), pupil_ids=[child.pupil_id])
    traces = "Zselyke", "Boróka", sort_key(NAME)
    standings, token = list(Standing.objects.order_by("pk").values()), child.pupil.token
    holding = {
        "pupil",
        "publicline",
        "player",
        "team",
        "club",
        "decision",
        "batch",
        "job",
        "jobfile",
    }
    assert tables_holding(*traces) == holding

    erase_pupils(actor=teacher, pupils=[child.pupil])

    assert tables_holding(*traces, token, twin.pupil.token) == set()
    assert list(Standing.objects.order_by("pk").values()) == standings
    assert PublicLine.objects.get(name=child.pupil.alias).points == 12
    assert Decision.objects.get().reason == "… nem láttam játszani."
    club.refresh_from_db()
    assert (club.recipient, club.address) == (teacher.name, "7600 Mintafalva, Fő utca 1.")


def is_on_disk():
    database = Path(connection.settings_dict["NAME"])
    # Another process: closing a file here would drop this one's SQLite locks on it.
    search = ["grep", "-qa", "selyke", *database.parent.glob(f"{database.name}*"), os.devnull]
    return subprocess.run(search).returncode == 0


@pytest.mark.django_db(transaction=True)
def test_erasure_leaves_no_trace_in_the_embedded_databases_files(season):
    pupil = make_individual(season, NAME).pupil
    assert is_on_disk() == (connection.vendor == "sqlite")
    erase_pupils(actor=SHELL, pupils=[pupil])
    assert not is_on_disk()
    assert tables_holding("Zselyke") == set()


@pytest.mark.django_db(transaction=True)
def test_erasure_during_a_backup_download_leaves_the_disk_when_that_ends(season, run_jobs):
    pupil = make_individual(season, NAME).pupil

    @contextmanager
    def downloading():
        with closing(back_up(actor=SHELL)) as pieces:
            yield next(pieces)

    with elsewhere(downloading):
        erase_pupils(actor=SHELL, pupils=[pupil])
        run_jobs()
        assert is_on_disk() == (connection.vendor == "sqlite")
    run_jobs()
    assert not is_on_disk()


def test_erasure_spares_namesakes(season, club, teacher):
    teacher.name = club.recipient = "Petőfi Sándor"
    club.address = "7600 Mintafalva, Petőfi Sándor utca 1."
    club.school.name = "Petőfi Sándor Általános Iskola"
    for each in (teacher, club, club.school):
        each.save()
    erased, classmate = (make_individual(season, "Petőfi Sándor", club=club) for _ in range(2))
    consent.record_consent(actor=teacher, pupils=[classmate.pupil])
    foreign = make_team(season, "Petőfi Sándor csapata")
    job = jobs.enqueue("print", {})
    jobs.attach_file(job, name="a.pdf", content=b"", pupil_ids=[classmate.pupil_id])

    erase_pupils(actor=teacher, pupils=[erased.pupil])

    for each in (teacher, club, club.school, classmate.pupil, foreign):
        each.refresh_from_db()
    texts = teacher.name, club.recipient, club.address, club.school.name, classmate.pupil.name
    assert all("Petőfi Sándor" in text for text in (*texts, foreign.name))
    assert PublicLine.objects.filter(name="Petőfi Sándor").count() == 1
    assert JobFile.objects.count() == 1


def test_teams_named_after_the_child_get_free_names_that_hide_the_alias(season, club):
    team = make_team(season, club=club, names=["Minta Anna", "A B", "C D", "E F"])
    name_unchecked(team, "Minta Anna")
    name_unchecked(make_team(season, club=club), "Anna Minta")
    erase_pupils(actor=SHELL, pupils=[members(team)[0].pupil])
    assert [each.name for each in club.teams.all()] == ["Csapat", "Csapat 2"]


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Szűcs Örsi", "szucs  orsi és SZŰCS ÖRSINEK", "… és …"),
        ("Minta Anna Réka", "Anna Réka Minta, Minta Rékát, Minta Bence", "…, …, Minta Bence"),
        ("Kis Anna", "Kakis Anna", "Kakis Anna"),
        ("Kiss A.", "Kiss A. és Kiss Anna", "…. és Kiss Anna"),
        ("Bo", "Bo és Borbála", "… és Borbála"),
        ("Weiß Éva", "Große Weiß Éva jön", "Große … jön"),
        ("Minta Anna", {"a": ["Minta Anna", 5, None]}, {"a": ["…", 5, None]}),
        ("?!", "?! marad", "?! marad"),
    ],
)
def test_a_name_is_found_however_it_is_typed(name, text, left):
    assert Names([name]).remove(text) == left


def test_consent_shows_the_name_and_its_withdrawal_hides_it(season, club, teacher):
    pupils = [make_individual(season, club=club).pupil for _ in range(2)]
    listed = PublicLine.objects.filter(division="individuals").values_list("name", flat=True)
    assert consent.record_consent(actor=teacher, pupils=pupils[:1]) == 1
    assert consent.record_consent(actor=teacher, pupils=pupils) == 1
    assert set(listed.all()) == {pupil.name for pupil in pupils}
    assert consent.withdraw_consent(actor=teacher, pupils=pupils) == 2
    assert set(listed.all()) == {pupil.alias for pupil in pupils}


@pytest.mark.parametrize("act", [consent.record_consent, consent.withdraw_consent, erase_pupils])
def test_one_foreign_pupil_stops_the_whole_request(season, club, teacher, act):
    pupils = [make_individual(season, club=club).pupil, make_individual(season).pupil]
    before = list(Pupil.objects.values())
    with pytest.raises(PermissionDenied):
        act(actor=teacher, pupils=pupils)
    assert list(Pupil.objects.values()) == before


def test_retention_erases_only_those_whose_last_season_is_long_enough_ago(season, clock, run_jobs):
    gone = [make_individual(season).pupil for _ in range(2)]
    stays = make_individual(opening.start_season(actor=SHELL, name="2027/28")).pupil

    def named_on(day):
        clock.move_to(day)
        jobs.enqueue("retention", {})
        run_jobs()
        return set(Pupil.objects.exclude(name=""))

    assert named_on(date(2040, 1, 1)) == {*gone, stays}
    policy.set_policy(actor=SHELL, notice_hu="", notice_en="", retention_seasons=2)
    assert named_on(date(2029, 8, 31)) == {*gone, stays}
    assert named_on(date(2029, 9, 1)) == {stays}

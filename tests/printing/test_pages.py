import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import UserFactory, make_individual, make_team
from tests.printing import reading
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in, imprints
from vuk_league.league.models import Job, JobFile, League
from vuk_league.league.seasons import opening
from vuk_league.printing import orders

BOOKLETS = {"form": "booklets", "booklets-folded": "yes", "booklets-language": "hu"}
NEXT = {"form": "next", "next-folded": "no", "next-language": "hu", "next-last_is_lost": "yes"}


@pytest.fixture
def print_page(client, club, teacher):
    client.force_login(teacher)
    return reverse("club:print", args=[club.public_id])


@pytest.fixture
def job(season, club, teacher):
    make_individual(season, "Szűcs Győző", club=club)
    (job,) = orders.order_paper(actor=teacher, paper=orders.Paper.CODES, season=season, club=club)
    return job


def url(name, job):
    return reverse(f"print:{name}", args=[job.public_id])


def test_a_teacher_presses_one_button_watches_and_downloads(
    page, sign_in, season, club, teacher, run_jobs
):
    make_individual(season, "Szűcs Győző", club=club)
    sign_in(teacher)
    page.goto(reverse("club:print", args=[club.public_id]))
    page.get_by_role("button", name="Make the booklets").click()
    page.get_by_role("progressbar").wait_for()
    run_jobs()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the PDF").click()
    sides = reading.page_texts(download.value.path().read_bytes())
    assert len(sides) == 6
    assert "Szűcs Győző" in sides[0]


def test_the_page_warns_first_while_an_address_is_missing(client, print_page, job):
    text = client.get(print_page).text
    assert text.index("return address is not set") < text.index("Make the booklets")
    League.change(return_address="Erdő utca 5.")
    assert "paper cannot be corrected" not in client.get(print_page).text


def test_only_an_organiser_is_warned_of_the_servers_address(
    client, print_page, job, organiser, settings
):
    assert "SITE_URL" not in client.get(print_page).text
    client.force_login(organiser)
    assert "SITE_URL" in client.get(print_page).text
    settings.SITE_URL = "https://liga.example.hu"
    assert "SITE_URL" not in client.get(print_page).text


def test_a_club_with_no_players_is_told_what_to_do(client, print_page, season, club):
    assert "Nothing to print yet" in client.get(print_page).text
    make_team(season, club=club, approved=False)
    text = client.get(print_page).text
    assert "4 players are awaiting approval" in text
    assert "Make the booklets" not in text


def test_a_link_preselects_a_team_or_a_player_of_the_club(client, print_page, season, club):
    team, player = make_team(season, club=club), make_individual(season, club=club)
    for name, entrant in (("team", team), ("player", player)):
        text = client.get(print_page, {name: entrant.public_id}).text
        assert f'value="{entrant.public_id}" selected' in text
    assert client.get(print_page, {"team": make_team(season).public_id}).status_code == 404

    response = client.post(print_page, BOOKLETS | {"booklets-only": player.public_id})
    job = Job.objects.get(kind="print")
    assert response.url == url("job", job)
    assert orders.Order.of(job).booklet_ids == [player.booklets.get().pk]


def test_an_earlier_season_can_still_be_printed(client, print_page, season, club, clock):
    make_individual(season, "Régi Réka", club=club)
    clock.move_to("2027-09-10")
    make_individual(opening.start_season(actor=SHELL, name="2027/28"), "Új Ubul", club=club)
    client.force_login(club.managers.get())
    assert "Régi Réka" not in client.get(print_page).text
    assert "Régi Réka" in client.get(print_page, {"season": season.slug}).text


def test_a_refusal_keeps_the_choices(client, print_page, season, club):
    player = make_individual(season, club=club)
    imprints.mark_printed([player.booklets.get().pk])
    choices = {"booklets-only": player.public_id, "booklets-only_unprinted": "on"}
    text = client.post(print_page, BOOKLETS | choices).text
    assert "All of these booklets have been printed." in text
    assert f'value="{player.public_id}" selected' in text


def test_sending_the_form_twice_issues_one_replacement(client, print_page, season, club):
    player = make_individual(season, club=club)
    assert "Tick everybody" in client.post(print_page, NEXT).text
    form = NEXT | {"next-players": player.booklets.get().serial}
    assert client.post(print_page, form).status_code == 302
    assert "followed by a new one already" in client.post(print_page, form).text
    assert [booklet.state for booklet in player.booklets.all()] == ["lost", "issued"]


def test_those_whose_booklet_is_back_are_ticked_for_a_follow_up(client, print_page, season, club):
    sent, _ = make_individual(season, club=club), make_individual(season, club=club)
    check_in.receive_booklet(actor=SHELL, booklet=sent.booklets.get())
    form = client.get(print_page).context["next_form"]
    assert form["players"].value() == [sent.booklets.get().serial]


def test_the_page_asks_as_much_of_the_database_for_three_teams_as_for_one(
    client, print_page, season, club
):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(print_page)
        return len(captured)

    make_team(season, club=club)
    for_one = queries()
    make_team(season, club=club)
    make_team(season, club=club)
    assert queries() == for_one


def test_progress_shows_without_javascript_and_a_failure_says_why(client, print_page, job):
    Job.objects.update(state="running", done=20, total=1000)
    text = client.get(url("job", job)).text
    assert 'value="20" max="1000"' in text
    assert 'http-equiv="refresh"' in text
    assert client.get(url("download", job)).url == url("job", job)

    Job.objects.update(state="failed", error="The disk is full.")
    text = client.get(url("job", job)).text
    assert "The disk is full." in text
    assert 'http-equiv="refresh"' not in text
    assert "hx-trigger" not in text


def test_a_finished_pdf_is_listed_and_never_cached(client, print_page, job, run_jobs):
    run_jobs()
    assert url("job", job) in client.get(print_page).text
    response = client.get(url("download", job))
    assert response["Content-Type"] == "application/pdf"
    assert "no-store" in response["Cache-Control"]
    assert "Szűcs Győző" in reading.whole_text(response.getvalue())


def test_only_those_who_may_see_the_pupils_now_can_download(
    client, job, club, teacher, organiser, run_jobs
):
    def statuses(user):
        client.force_login(user)
        return {client.get(url(name, job)).status_code for name in ("job", "download")}

    run_jobs()
    assert "login" in client.get(url("download", job)).url
    assert statuses(UserFactory()) == {403}
    colleague = UserFactory()
    club.managers.set([colleague])
    assert statuses(teacher) == {403}
    assert statuses(colleague) == statuses(organiser) == {200}


def test_a_removed_file_is_explained(client, print_page, job, run_jobs):
    run_jobs()
    JobFile.objects.all().delete()
    assert "not here any more" in client.get(url("job", job)).text
    assert "not here any more" in client.get(url("download", job), follow=True).text


def test_the_seasons_page_and_its_pdfs_are_the_organisers(client, season, organiser, teacher):
    page = reverse("desk:print", args=[season.slug])
    client.force_login(organiser)
    tables = {"form": "other", "other-paper": "private_tables", "other-language": "hu"}
    job_page = client.post(page, tables).url
    assert job_page in client.get(page).text
    assert "Tables with every name" in client.get(job_page).text
    client.force_login(teacher)
    assert client.get(page).status_code == client.get(job_page).status_code == 403

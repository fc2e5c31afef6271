import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from tests.factories import DAY, make_individual, make_team, write
from tests.pages import seen, text
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Row
from vuk_league.league.privacy.consent import record_consent
from vuk_league.web.entry.results_import import MAX_LISTED


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


def typed(version, opponent):
    line = Line(1, DAY, 50, (Opponent(opponent.pupil.code, 0),)).as_json()
    return {"version": version, "lines": [line], "finished": True, "pass_warnings": False}


def test_qr_code_checks_in_with_one_tap_and_tells_others_nothing(client, organiser, booklet):
    url = f"/f/{booklet.token}"
    page = client.post(url).text
    assert "Minta" not in page
    assert f"Booklet {booklet}" not in page
    client.force_login(organiser)
    assert "Checked in" not in client.get(url).text
    assert "Checked in" in client.post(url, follow=True).text


def test_teacher_learns_nothing_private_of_another_club(
    client, teacher, organiser, season, anna, booklet
):
    stranger = make_individual(season, "Idegen Ivó")
    write(stranger, anna)
    code = stranger.pupil.code

    def look_up(digits):
        return client.get(reverse("look_up", args=[booklet.serial]), {"code": digits}).json()

    client.force_login(organiser)
    assert (len(look_up(code)["offers"]), look_up(code // 10)["likely"]) == (1, [code])
    client.force_login(teacher)
    assert (look_up(code)["offers"], look_up(code // 10)["likely"]) == ([], [])
    assert [(p["name"], p["detail"]) for p in look_up(code)["people"]] == [
        ("Another club's pupil", "")
    ]
    record_consent(actor=SHELL, pupils=[stranger.pupil])
    assert look_up(code)["people"][0]["name"] == "Idegen Ivó"


def test_teachers_rows_are_provisional_until_the_batch_is_accepted(
    client, teacher, organiser, season, club, booklet
):
    grid = reverse("club:booklet", args=[club.public_id, booklet.serial])
    client.force_login(teacher)
    client.post(grid, typed("0.0", make_individual(season)), content_type="application/json")
    assert client.get(grid).context["setup"]["sheet"]["lines"][0]["status"] == "provisional"
    sent = client.post(reverse("club:results", args=[club.public_id]), follow=True)
    assert "waiting for the organiser" in sent.text

    client.force_login(organiser)
    batch = reverse("desk:batch", args=[season.slug, club.batches.get().public_id])
    assert batch in client.get(reverse("desk:batches", args=[season.slug])).text
    assert "Tell the teacher what to mend" in client.post(batch, {"return": ""}).text
    page = client.get(batch)
    assert "0 → 3" in text(page)
    assert not Row.objects.exists()
    client.post(batch, {"version": 1, "seen": seen(page)})
    assert Row.objects.get().verdict.points == 3


@pytest.mark.parametrize(("number", "opponents"), [(41, 1), (40, 2)])
def test_game_in_the_wrong_part_of_the_booklet_gets_a_warning(
    desk, season, booklet, number, opponents
):
    seats = tuple(Opponent(make_individual(season).pupil.code, 10) for _ in range(opponents))
    lines = [Line(number, DAY, 30, seats).as_json()]
    body = {"version": "0", "lines": lines, "finished": True, "pass_warnings": False}
    url = reverse("desk:booklet", args=[booklet.serial])
    reply = desk.post(url, body, content_type="application/json").json()
    assert (reply["passable"], len(reply["faults"])) == (True, 1)
    assert reply["faults"][0]["message"].startswith("This row is for")


def test_unreadable_request_is_refused_with_a_message(client, organiser, anna, booklet):
    client.force_login(organiser)
    good = typed("0", anna)
    for body in (
        "{",
        "[" * 100_000,
        [],
        good | {"version": "x"},
        good | {"lines": [{"number": "1"}]},
    ):
        url = reverse("desk:booklet", args=[booklet.serial])
        response = client.post(url, body, content_type="application/json")
        assert (response.status_code, "draft is kept" in response.text) == (400, True)


def test_spreadsheet_with_faults_names_its_lines(client, organiser, season, anna):
    client.force_login(organiser)
    pasted = (
        f"játékos;dátum;terület;ellenfél;ellenfél területe\n{anna.pupil.code};10.05;-3;572431;0"
    )
    page = client.post(reverse("desk:spreadsheet", args=[season.slug]), {"pasted": pasted}).text
    assert "Line 2: The land cannot be" in page


def test_a_paste_that_is_too_large_gets_a_page_with_the_limit(desk, season):
    page = desk.post(reverse("desk:spreadsheet", args=[season.slug]), {"pasted": "x" * 2_700_000})
    assert (page.status_code, "A form takes 2.5 MB" in page.text) == (413, True)


def test_spreadsheet_preview_names_the_players_and_puts_remarks_first(
    client, organiser, season, anna
):
    client.force_login(organiser)
    own, other = anna.pupil.code, make_individual(season, "Minta Bence").pupil.code
    lines = [f"{own};okt. 5.;30;{other};20"] * MAX_LISTED + [f"{own};10.06;40;{other};20"]
    pasted = "\n".join(["játékos;dátum;terület;ellenfél;ellenfél területe", *lines])
    page = client.post(reverse("desk:spreadsheet", args=[season.slug]), {"pasted": pasted}).text
    items = page.partition('<ul class="changes">')[2].split("<li>")[1:]
    shown = [" ".join(strip_tags(item).split()) for item in items]
    assert shown[:2] == [
        f"102. Minta Anna {own} 6 Oct 2026 40 : 20 Minta Bence {other} "
        "The lands add up to more than the game began with.",
        f"2. Minta Anna {own} 5 Oct 2026 30 : 20 Minta Bence {other}",
    ]
    assert "Only 100 are shown" in page


def test_marking_a_booklet_returns_to_the_list_that_it_was_found_in(
    client, organiser, season, booklet
):
    client.force_login(organiser)
    found = reverse("desk:booklets", args=[season.slug]) + "?q=minta"
    move = reverse("desk:whereabouts", args=[booklet.serial]) + "?q=minta"
    assert move in client.get(found).text
    assert client.post(move, {"to": "lost"}).url == found


def test_lists_make_as_many_queries_for_one_booklet_as_for_five(
    client, organiser, season, club, anna
):
    client.force_login(organiser)
    desk = reverse("desk:booklets", args=[season.slug])

    def queries():
        with CaptureQueriesContext(connection) as made:
            for url in (f"{desk}?q=minta", reverse("club:results", args=[club.public_id])):
                assert "Minta Anna" in client.get(url).text
        return len(made)

    few = queries()
    make_team(season, club=club)
    assert queries() == few

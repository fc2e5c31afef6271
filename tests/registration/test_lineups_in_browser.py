from playwright.sync_api import expect

from tests.factories import make_team, members
from vuk_league.league.access import SHELL
from vuk_league.league.seasons import opening


def test_a_teacher_substitutes_a_pupil_and_moves_the_club_up(page, sign_in, season, club, teacher):
    names = ["Minta Anna", "Minta Bence", "Minta Csaba", "Minta Dóra"]
    team = make_team(season, "Sasok", club=club, names=names)
    sign_in(teacher)

    page.get_by_role("link", name="Sasok").click()
    page.get_by_role("link", name="Bring in a substitute").click()
    page.get_by_label("Who leaves the team").select_option(label="Minta Anna (5.a)")
    page.get_by_label("The new pupil's name").fill("Új Ubul")
    page.get_by_label("Their class this season").fill("5.b")
    page.get_by_role("button", name="Make the change").click()
    expect(page.get_by_role("row", name="Új Ubul")).to_contain_text("awaiting approval")

    page.get_by_role("link", name="Bring in a substitute").click()
    page.get_by_label("Who joins it").select_option(label="Minta Anna (5.a)")
    expect(page.get_by_label("Their class this season")).to_be_hidden()

    new = opening.start_season(actor=SHELL, name="2027/28")
    page.get_by_role("link", name="Overview").click()
    page.get_by_role("link", name="Move the club up").click()
    expect(page.locator("#preview")).to_contain_text("Sasok (3/4)")
    page.get_by_label("Minta Anna: Team").fill("Sasok")
    page.get_by_label("Minta Bence: In the new season").focus()
    expect(page.locator("#preview")).not_to_contain_text("Short teams")
    page.get_by_role("button", name="Register them").click()

    expect(page.get_by_role("status")).to_contain_text("4 pupils are registered")
    moved = members(new.teams.get())
    assert {player.pupil for player in moved} == {player.pupil for player in members(team)[:4]}

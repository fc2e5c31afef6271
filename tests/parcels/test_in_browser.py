from playwright.sync_api import expect

from tests.factories import make_individual, write
from vuk_league.league.models import Award


def test_organiser_adds_a_card_packs_it_and_posts_it_with_a_scanner(
    page, sign_in, organiser, season
):
    rival = make_individual(season)
    for _ in range(2):
        write(make_individual(season), rival)
    sign_in(organiser)

    page.goto("/desk/settings/2026-27/cards/")
    page.fill("[name=form-8-card]", "Első játszma")
    page.select_option("[name=form-8-basis]", "season_games")
    page.fill("[name=form-8-threshold]", "1")
    page.get_by_role("button", name="See the effect").click()
    expect(page.get_by_text("2 newly earned")).to_be_visible()
    page.get_by_role("button", name="Apply the change").click()

    page.get_by_role("link", name="Parcels").click()
    page.get_by_label("Every parcel on this page").check()
    page.get_by_role("button", name="Packing slips").click()
    expect(page.locator(".slip")).to_have_count(2)
    with page.expect_navigation():
        page.get_by_role("button", name="Mark these as packed").click()

    page.get_by_label("Tracking number").first.focus()
    with page.expect_navigation():
        page.keyboard.type("RL1\nRL2\n\n")
    expect(page.get_by_text("2 cards marked as posted.")).to_be_visible()
    assert sorted(Award.objects.values_list("tracking", flat=True)) == ["RL1", "RL2"]

from playwright.sync_api import expect

from tests.factories import ClubFactory, make_individual, play
from vuk_league.hungarian.text import fold


def test_child_finds_their_line_and_their_page_without_javascript(live_server, browser, season):
    club = ClubFactory()
    winner, child, *_ = (make_individual(season, club=club) for _ in range(3))
    play(winner, child)
    phone = {"width": 390, "height": 500}
    page = browser.new_page(java_script_enabled=False, locale="en-GB", viewport=phone)
    page.goto(live_server.url)
    page.get_by_label("Where do I stand?").fill(fold(child.pupil.alias))
    page.keyboard.press("Enter")
    expect(page.locator("tr.is-me")).to_be_in_viewport()
    page.locator("tr.is-me").get_by_role("link", name=child.pupil.alias).click()
    expect(page.get_by_role("link", name="Rank 2")).to_be_visible()

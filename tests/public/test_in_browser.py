from playwright.sync_api import expect

from tests.factories import (
    ClubFactory,
    SchoolFactory,
    make_individual,
    make_team,
    play,
)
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


def test_embedded_table_cuts_no_name_on_a_phone(page, season):
    name = "Mintafalvi Kodály Zoltán Ének-zenei Katolikus Általános Iskola és Óvoda"
    make_team(season, club=ClubFactory(school=SchoolFactory(name=name)))
    page.set_viewport_size({"width": 320, "height": 400})
    for table in ("teams", "schools"):
        page.goto(f"/embed/{table}/")
        overflows = "(all) => all.map((it) => it.scrollWidth > it.clientWidth)"
        assert page.locator("tbody th > *").evaluate_all(overflows) == [False, False]

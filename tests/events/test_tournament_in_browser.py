"""A teacher, a helper's phone and a projector, through a whole afternoon."""

from collections import defaultdict
from itertools import combinations

from playwright.sync_api import expect

from tests.events.tournaments import make_field, points_in, tables_of
from tests.factories import retype
from tests.pages import url
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Booklet, Event, Opponent, Row, Standing


def league_totals():
    return set(Standing.objects.values_list("player", "points", "games", "wins"))


def test_22_children_play_four_rounds_and_their_booklets_add_nothing(
    page, browser, live_server, sign_in, season, club, teacher
):
    make_field(season, club, 22)
    sign_in(teacher)
    page.goto(url("club:events", club))
    page.get_by_role("link", name="Start a tournament").click()
    page.get_by_label("Everybody", exact=True).check()
    expect(page.get_by_text("22 players: 5 rounds")).to_be_visible()
    page.get_by_text("Day, rounds and size of the tables").click()
    page.get_by_label("Number of rounds").fill("4")
    page.get_by_role("button", name="Start the tournament").click()
    expect(page.get_by_role("heading", name="Round 1 of 4")).to_be_visible()
    event = Event.objects.get()

    wall = page.context.new_page()
    wall.goto(url("tournament:projector", event))
    expect(wall.get_by_text("The first round is coming")).to_be_visible()
    page.get_by_role("link", name="Helpers").click()
    page.get_by_role("button", name="Make a helper's link").click()
    path = page.get_by_label("The helper's link").input_value().partition("/h/")[2]
    phone = browser.new_context(locale="en-GB", viewport={"width": 390, "height": 800}).new_page()
    phone.goto(f"{live_server.url}/h/{path}")
    page.get_by_role("link", name="Rounds").click()

    booklets = defaultdict(list)
    for number in range(1, 5):
        if number > 1:
            page.get_by_role("button", name=f"Pair round {number}").click()
        page.get_by_role("button", name="Show the round").click()
        page.get_by_role("button", name="Start the clock").click()
        expect(wall.get_by_role("timer")).to_contain_text("29:")
        expect(wall.locator(".pairings p")).to_have_count(22)
        slips = page.get_by_role("link", name="Print pairings and slips").get_attribute("href")
        assert page.request.get(slips).body().startswith(b"%PDF")
        for table, (one, other) in enumerate(tables_of(event.rounds.last())):
            land, typist = 20 + table, page if table < 4 else phone
            row = typist.locator(".round-tables > li").nth(table)
            row.get_by_role("link", name="Result").click()
            typist.locator("[name=land_0]").fill(str(land))
            expect(typist.locator("[name=land_1]")).to_have_value(str(50 - land))
            typist.get_by_role("button", name="Save").click()
            expect(typist.get_by_text(f"Table {table + 1}: the result is saved.")).to_be_visible()
            for own, rival, got in ((one, other, land), (other, one, 50 - land)):
                opponents = (Opponent(rival, 50 - got),)
                booklets[own].append(Line(number, event.played_on, got, opponents))
        expect(wall.locator(".pairings")).to_have_count(0)

    expect(wall.get_by_role("heading", name="Final standings")).to_be_visible()
    page.get_by_role("link", name="Standings and certificates").click()
    expect(page.locator(".leaderboard tbody tr")).to_have_count(22)
    tables = [table for round in event.rounds.all() for table in tables_of(round)]
    assert len({frozenset(pair) for table in tables for pair in combinations(table, 2)}) == 44
    assert points_in(event) == dict(Standing.objects.values_list("player__pupil__code", "points"))

    before = league_totals()
    for code, lines in booklets.items():
        retype(Booklet.objects.get(player__pupil__code=code), lines, finished=True)
    assert Row.objects.exclude(booklet=None).count() == 88
    assert league_totals() == before
    assert {games for _player, _points, games, _wins in before} == {4}

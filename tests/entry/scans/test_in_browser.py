import pytest
from playwright.sync_api import expect

from tests.entry.keypad import keypad
from tests.entry.scans.ink import inked, scan, smudged, states
from tests.factories import DAY, duel
from tests.pages import url
from tests.scanning import paper
from vuk_league.league.entry.saving import saved_lines
from vuk_league.league.models import Proposal, Row
from vuk_league.scanning.readings import RowState


@pytest.fixture(autouse=True)
def _live(page):
    """Ahead of the league's fixtures, so that the server sees what they make."""


def press(page, keys):
    """Keys whose last one leads to another page."""
    page.wait_for_function(
        "[...document.images].every((image) => image.complete || image.loading === 'lazy')"
    )
    with page.expect_navigation():
        keypad(page, keys)


def photo(booklet, games, name="a.jpg", page=3):
    picture = paper.as_file(paper.scanned(booklet.serial, games, page=page), kind="JPEG")
    return {"name": name, "mimeType": "image/jpeg", "buffer": picture}


def test_from_the_upload_to_the_leaderboard(page, sign_in, organiser, booklet, bence, run_jobs):
    code = bence.pupil.code
    games = [paper.game(1, DAY, 27, (code, 23)), paper.game(2, DAY, None, (code, 20))]
    sign_in(organiser)
    page.goto(url("desk:scans"))
    page.set_input_files("#files", photo(booklet, games))
    page.click("text=Upload and read")
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    run_jobs()
    page.click("text=1 row to check")

    expect(page.locator("[name=land]")).to_be_focused()
    expect(page.locator(".marked rect").first).to_be_visible()
    press(page, "30⏎")
    assert list(saved_lines(booklet).values()) == [duel(2, bence, 30)]
    page.click("text=Accept 1 sure row")
    expect(page.get_by_text("they count")).to_be_visible()

    page.goto(url("public:table", booklet.player.season, "individuals"))
    leader = page.locator(".leaderboard tbody tr").first
    expect(leader).to_contain_text(booklet.player.pupil.alias)
    expect(leader.locator(".num").last).to_have_text("6")


def test_queue_is_worked_from_the_keypad(page, sign_in, organiser, booklet, bence):
    struck = inked(duel(2, bence, 9), RowState.STRUCK_OUT)
    scan(booklet, smudged(duel(1, bence, 27)), struck, smudged(duel(3, bence, 31)))
    sign_in(organiser)
    page.goto(url("desk:scanned_rows"))
    press(page, "26+24*⏎")
    assert saved_lines(booklet)[1].opponents == ((bence.pupil.code, 24, True),)
    press(page, "-")
    assert not saved_lines(booklet)
    for key in "⏎⏎/,":
        press(page, key)
    assert states(booklet) == {1: "accepted", 2: "dismissed", 3: "dismissed"}

    page.goto(url("desk:booklet", booklet.serial))
    expect(page.locator("#row-1 .strip")).to_have_js_property("naturalWidth", 132)


def test_teacher_gathers_photos_one_by_one(page, sign_in, teacher, club, booklet, bence, run_jobs):
    games = [paper.game(number, DAY, 27, (bence.pupil.code, 23)) for number in (1, 11)]
    sign_in(teacher)
    page.goto(url("club:results", club))
    page.click("text=Photos of booklets")
    for number in (3, 4):
        page.set_input_files("#files", photo(booklet, games, f"{number}.jpg", number))
    expect(page.get_by_text("Files chosen: 2")).to_be_visible()
    with page.expect_navigation():
        page.click("text=Upload and read")
    run_jobs()
    page.click("text=2 sure rows to accept")
    page.click("text=Accept all 2 sure rows")
    expect(page.get_by_text("Go to the batch")).to_be_visible()
    assert (len(Proposal.objects.get().changes), Row.objects.count()) == (2, 0)

import re
from datetime import date

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from tests.entry.keypad import keypad
from tests.factories import DAY, make_individual, write
from vuk_league.league import codes, links
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Booklet, Opponent, Pupil


@pytest.fixture
def sign_in(page, client, live_server):
    """By the cookie alone, so that the open page stays as it is."""

    def sign_in(user):
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])

    return sign_in


@pytest.fixture
def anna(page, season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def bence(page, season, club):
    return make_individual(season, "Minta Bence", club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


def open_grid(page, booklet):
    page.goto(reverse("desk:booklet", args=[booklet.serial]))
    expect(page.locator(".row input:focus")).to_have_count(1)


def save(page, keys="//⏎⏎"):
    with page.expect_navigation():
        keypad(page, keys)


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def saved(booklet):
    return list(saving.saved_lines(booklet).values())


def test_booklet_of_twenty_games_is_entered_with_the_keypad_alone(
    page, sign_in, organiser, season, booklet, anna, bence
):
    b, c, d = (p.pupil.code for p in (bence, make_individual(season), make_individual(season)))
    write(bence, anna, 12, 38, on=date(2026, 10, 9))
    swapped = next(
        wrong
        for digits in [str(b)]
        for i in range(4, -1, -1)
        if (wrong := digits[:i] + digits[i + 1] + digits[i] + digits[i + 2 :]) != digits
    )
    ordinary = [(b, c, d)[n % 3] for n in range(13)]
    sign_in(organiser)
    page.goto(reverse("desk:booklets", args=[season.slug]))
    with page.expect_navigation():
        page.keyboard.type(f"{booklet.serial}+")
    expect(page.locator("#row-1 .date")).to_be_focused()

    # One / asks for the date, also where the cursor is in it already.
    keypad(page, f"/1005{c}50⏎0⏎")
    for n, code in enumerate(ordinary):
        keys = f"{code}{30 + n}⏎{20 - n:02}⏎"
        assert len(keys) == 12
        keypad(page, keys)
        expect(page.locator(f"#row-{n + 3} .their-code")).to_be_focused()
    expect(page.locator("#row-2")).to_contain_text("Minta Bence")
    keypad(page, f"{b}+")
    expect(page.locator("#row-16 .their-code")).to_be_focused()
    keypad(page, f"/12⏎{c}⏎30*⏎20⏎")
    keypad(page, f"/11,2⏎{d}29,5⏎52⏎-,25⏎")
    keypad(page, f"{swapped}30⏎20⏎")
    expect(page.locator("#advice")).to_contain_text(f"{swapped} has a wrong digit")
    expect(page.locator("#advice .is-chosen")).to_contain_text(f"{b} · Minta Bence")
    keypad(page, "+30⏎20⏎")
    keypad(page, f"{d}10⏎30*⏎⏎")
    keypad(page, f"112040⏎{b}30⏎{c}20*⏎⏎")
    save(page, "⏎⏎")

    expect(page.locator(".messages")).to_contain_text("saved with 20 games")
    expect(page.locator("#scan")).to_be_focused()
    assert Booklet.objects.get(pk=booklet.pk).state == "entered"
    november = date(2026, 11, 2)
    assert saved(booklet) == [
        Line(1, DAY, 50, (Opponent(c, 0),)),
        *(Line(n + 2, DAY, 30 + n, (Opponent(code, 20 - n),)) for n, code in enumerate(ordinary)),
        Line(15, date(2026, 10, 9), 38, (Opponent(b, 12),)),
        Line(16, date(2026, 10, 12), 30, (Opponent(c, 20),), conceded=True),
        Line(17, november, 25, (Opponent(d, 25),)),
        Line(18, november, 30, (Opponent(b, 20),)),
        Line(19, november, 10, (Opponent(d, 30, conceded=True),)),
        Line(41, date(2026, 11, 20), 40, (Opponent(b, 30), Opponent(c, 20, conceded=True))),
    ]


def test_draft_survives_a_reload_a_lost_connection_and_an_expired_sign_in(
    page, sign_in, organiser, booklet, bence
):
    code = bence.pupil.code
    sign_in(organiser)
    open_grid(page, booklet)
    keypad(page, f"1005{code}30⏎20⏎{code}3")
    expect(page.locator("#row-2")).to_contain_text("Minta Bence")
    assert str(code) in stored(page)
    assert "Minta" not in stored(page)

    page.reload()
    expect(page.locator("#notice")).to_contain_text("draft has been brought back")
    page.context.set_offline(True)
    keypad(page, "19⏎//⏎⏎")
    expect(page.locator("#notice")).to_contain_text("No answer came")
    page.context.set_offline(False)

    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    keypad(page, "⏎")
    expect(page.get_by_role("link", name="Sign in again")).to_be_focused()
    sign_in(organiser)
    open_grid(page, booklet)
    save(page)
    assert [(line.land, line.opponents[0].land) for line in saved(booklet)] == [(30, 20), (3, 19)]
    assert str(code) not in stored(page)


def test_second_tab_is_told_and_keeps_what_was_typed(page, sign_in, organiser, booklet, bence):
    code = bence.pupil.code
    sign_in(organiser)
    other = page.context.new_page()
    open_grid(other, booklet)
    open_grid(page, booklet)
    keypad(other, f"1005{code}30⏎20⏎+{code}50⏎0⏎")
    keypad(page, f"1005{code}31⏎19⏎{code}40⏎10⏎")
    save(other)

    keypad(page, "//⏎⏎")
    expect(page.locator("#notice")).to_contain_text("Somebody else has saved this booklet")
    expect(page.locator("#advice")).to_contain_text("Typed by you: 10.05 · own 31 : 19 Minta Bence")
    assert [line.land for line in saved(booklet)] == [30, 50]
    save(page, "*+⏎")
    assert [line.land for line in saved(booklet)] == [31, 40, 50]


@pytest.mark.parametrize("goes_on", [False, True])
def test_save_whose_reply_was_lost_is_not_taken_for_somebody_elses(
    page, sign_in, organiser, booklet, bence, goes_on
):
    code = bence.pupil.code
    sign_in(organiser)
    open_grid(page, booklet)
    page.route(page.url, lambda route: (route.fetch(), route.abort()), times=1)
    keypad(page, f"1005{code}30⏎20⏎//⏎⏎")
    expect(page.locator("#notice")).to_contain_text("may not be saved")
    if goes_on:
        keypad(page, f"-{code}31⏎19⏎{code}40⏎10⏎//⏎")
    save(page, "⏎")
    expect(page.locator(".messages")).to_contain_text("2 games" if goes_on else "saved already")
    assert [line.land for line in saved(booklet)] == ([31, 40] if goes_on else [30])

    # Back at the check-in, the keys are as they were: Enter checks in, and + opens the grid.
    page.keyboard.type(f"{bence.booklets.get().serial}\n")
    save(page, "+")
    expect(page.locator("h1")).to_contain_text("Minta Bence")


def test_seven_digit_code_kept_code_and_odd_sum(page, sign_in, organiser, booklet, bence):
    # Its first six digits are a code too.
    long_code = codes.with_check_digit(codes.with_check_digit(12345))
    Pupil.objects.filter(pk=bence.pupil_id).update(code=long_code)
    sign_in(organiser)
    open_grid(page, booklet)
    keypad(page, f"1005{long_code}40⏎20⏎")
    expect(page.locator("#row-1")).to_contain_text("add up to 60, but the game began with 50")
    keypad(page, "572436⏎")
    expect(page.locator("#advice .is-chosen")).to_contain_text("Keep it as the child wrote it")
    keypad(page, "+")
    expect(page.locator("#row-2 [data-part=land]")).to_be_focused()
    keypad(page, "50⏎0⏎//⏎⏎")
    expect(page.locator("#notice")).to_contain_text("Row 1: The lands add up to more")
    assert saved(booklet) == []
    save(page, "⏎")
    assert [(row.opponents[0].code, row.verdict.status) for row in booklet.rows.all()] == [
        (long_code, "unwitnessed"),
        (572436, "held"),
    ]


def test_scans_in_quick_succession_all_check_in(page, sign_in, organiser, season):
    scanned = [make_individual(season).booklets.get() for _ in range(3)]
    sign_in(organiser)
    page.goto(reverse("desk:booklets", args=[season.slug]))
    page.keyboard.type("".join(f"{links.booklet_url(booklet)}\n" for booklet in scanned))
    expect(page.locator("#scanned .success")).to_have_count(3)
    expect(page.locator("#whereabouts [aria-current]")).to_have_text(re.compile("^3"))
    assert list(Booklet.objects.filter(state="received")) == scanned


def test_spreadsheet_and_its_answers_outlast_a_reload_and_leaving_the_page(
    page, sign_in, organiser, season, anna, bence
):
    text = (
        "játékos;dátum;terület;kivel;ellenfél területe\n"
        f"{anna.pupil.code};2026.10.05;30;{bence.pupil.code};20\n"
    )
    sign_in(organiser)
    page.goto(reverse("desk:spreadsheet", args=[season.slug]))
    page.set_input_files(
        "#file", {"name": "a.csv", "mimeType": "", "buffer": text.encode("cp1250")}
    )
    page.get_by_role("button", name="Show what it would do").click()
    page.get_by_label("Column D: “kivel”").select_option("opponent_1")
    page.get_by_role("button", name="Read again").click()
    for leave in (page.reload, lambda: page.goto("/") and page.go_back()):
        expect(page.locator("#preview")).to_contain_text("30 : 20 Minta Bence")
        leave()
    page.get_by_role("button", name="Import the results").click()
    expect(page.locator(".messages")).to_contain_text("New rows: 1")
    page.go_back()
    expect(page.locator("#file")).to_have_value("")


def test_spreadsheet_is_imported_only_after_its_preview(
    page, sign_in, organiser, season, anna, bence
):
    text = (
        "játékos;dátum;terület;ellenfél;ellenfél területe\n"
        f"{anna.pupil.code};2026.10.05;40;{bence.pupil.code};20\n"
    )
    sign_in(organiser)
    page.goto(reverse("desk:spreadsheet", args=[season.slug]))
    page.set_input_files("#file", {"name": "a.csv", "mimeType": "", "buffer": text.encode()})
    preview = page.get_by_role("button", name="Show what it would do")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    preview.click()
    expect(page.locator("#preview")).to_contain_text("Your sign-in has expired")
    sign_in(organiser)
    preview.click()
    expect(page.locator("#preview")).to_contain_text("40 : 20 Minta Bence")
    assert not anna.pupil.rows.exists()
    page.get_by_role("button", name="Import the results").click()
    expect(page.locator(".messages")).to_contain_text("New rows: 1")
    assert anna.pupil.rows.get().land == 40

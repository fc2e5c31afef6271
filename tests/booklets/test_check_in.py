import pytest
from django.urls import reverse

from tests.factories import ClubFactory, make_individual, retype, write
from vuk_league.league import links
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in
from vuk_league.league.booklets.check_in import find_booklet
from vuk_league.league.refusals import Refusal


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


def test_scanner_is_understood_through_a_hungarian_layout(booklet):
    booklet.token = "zz23456789bcdfghjkmz"
    booklet.save()
    url = links.booklet_url(booklet)
    mangled = url.translate(str.maketrans("z0/:", "yö-É"))
    serial = str(booklet.serial)
    for typed in (url, mangled, url.upper(), f" {serial} ", serial.replace("0", "ö")):
        assert find_booklet(typed, viewer=SHELL) == booklet


def test_wrong_scan_names_its_cause(anna, booklet):
    for typed, cause in {
        str(booklet.serial + 1): "check digit",
        str(anna.pupil.code): "is a player code",
        links.pupil_url(anna.pupil): "child's own page",
        "x" * 30: "No booklet here has this QR code",
        "füzet": "type the digits",
    }.items():
        with pytest.raises(Refusal, match=cause):
            find_booklet(typed, viewer=SHELL)
    with pytest.raises(Refusal, match="No booklet here"):
        find_booklet(str(booklet.serial), viewer=ClubFactory())


def test_check_in_stands_while_rows_typed_from_the_paper_count(desk, organiser, anna, bence):
    booklet = write(anna, bence).booklet
    page = desk.get(reverse("desk:booklets", args=[anna.season.slug]))
    assert "Undo the check-in" not in page.text
    with pytest.raises(Refusal, match="its rows count"):
        check_in.mark_away(actor=organiser, booklet=booklet, lost=False)
    retype(booklet, [])
    check_in.mark_away(actor=organiser, booklet=booklet, lost=False)
    assert booklet.state == "issued"


def test_lost_booklet_that_turns_up_is_checked_in_once(organiser, booklet):
    check_in.mark_away(actor=organiser, booklet=booklet, lost=True)
    arrivals = [check_in.receive_booklet(actor=organiser, booklet=booklet) for _ in range(2)]
    assert (arrivals, booklet.state) == ([True, False], "received")

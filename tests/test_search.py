import pytest

from tests.factories import ClubFactory, make_individual
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import whereabouts
from vuk_league.league.privacy import consent
from vuk_league.league.pupils import directory, overview


@pytest.mark.parametrize(
    ("text", "count"),
    [("orsi szucs", 1), ("Szűcs, Örsi", 1), ("kis-szucs", 1), ("orsi nagy", 0), ("%", 0), ("", 2)],
)
def test_every_search_box_finds_the_same_pupils(season, text, count):
    club = ClubFactory()
    make_individual(season, "Kis Szűcs Örsi", club=club)
    make_individual(season, "Vas Ede", club=club)
    searches = [
        overview.players(club, season, query=text),
        consent.pupils(club, season, text),
        directory.find_pupils(actor=SHELL, text=text),
        whereabouts.search(season, text),
    ]
    assert [found.count() for found in searches] == [count] * 4


def test_code_is_found_however_it_is_spaced(season, anna, bence):
    code = str(anna.pupil.code)
    spaced = f"{code[:3]} {code[3:]}"
    assert list(overview.players(anna.club, season, query=spaced)) == [anna]
    assert list(directory.find_pupils(actor=SHELL, text=spaced)) == [anna.pupil]
    assert [booklet.player for booklet in whereabouts.search(season, spaced)] == [anna]


@pytest.mark.parametrize("text", ["vas 8.b", "vas 8b", "8. b vas", "VAS 8/B"])
def test_class_is_found_however_it_is_spelt(season, club, text):
    wanted = make_individual(season, "Vas Ede", club=club, class_label="8/B")
    make_individual(season, "Vas Ida", club=club, class_label="8.a")
    assert list(overview.players(club, season, query=text)) == [wanted]


def test_town_narrows_the_search_for_a_pupil(anna, bence):
    assert list(directory.find_pupils(actor=SHELL, text="anna mintafalva")) == [anna.pupil]
    assert not directory.find_pupils(actor=SHELL, text="anna pécs")

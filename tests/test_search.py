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

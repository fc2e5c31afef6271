import pytest

from tests.factories import make_individual


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def bela(season, club):
    return make_individual(season, "Minta Béla", club=club)

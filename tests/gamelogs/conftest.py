import pytest

from tests.engine.games import INVENTED
from tests.gamelogs.phones import Phone, Thumb
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs import card_editing
from vuk_league.sheets.reading import read_file


@pytest.fixture
def phone(client, db):
    card_editing.import_cards(actor=SHELL, workbook=read_file(INVENTED.read_bytes()))
    return Phone(client)


@pytest.fixture
def tap(page):
    return Thumb(page)

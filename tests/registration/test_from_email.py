import pytest

from tests.factories import ClubFactory, SchoolFactory
from tests.pages import markup, url
from vuk_league.league.registration.from_email import read_sender

ADDRESS = "3300 Eger, Iskola utca 1."
LETTER = f"Feladó: maria@example.com\nIskola: Minta Iskola, Eger\nMinta Anna 8.a\nCím: {ADDRESS}"
OFFER = f'name="address" value="{ADDRESS}"'


@pytest.fixture
def known(season):
    return ClubFactory(school=SchoolFactory(name="Minta Iskola", settlement="Eger"), address="")


def test_address_on_two_lines_is_read(db):
    assert read_sender(LETTER.replace("Eger, Iskola", "Eger\nIskola")).address == ADDRESS


def test_known_club_is_offered_the_messages_addresses(desk, known):
    page = url("desk:from_email")
    assert f"{OFFER} checked" in markup(desk.post(page, {"text": LETTER}))
    accepted = {"address": ADDRESS, "contact_email": "maria@example.com"}
    preview = desk.post(page, {"text": LETTER, "club": known.public_id} | accepted, follow=True)
    assert "Minta Anna" in preview.text
    known.refresh_from_db()
    assert [known.address, known.contact_email] == list(accepted.values())
    assert OFFER not in markup(desk.post(page, {"text": LETTER}))


def test_club_is_offered_for_the_senders_whole_address_only(desk, season):
    own, other = (ClubFactory(contact_email=f"{n}@example.com") for n in ("Maria", "kiss.maria"))
    page = desk.post(url("desk:from_email"), {"text": LETTER}).text
    assert (own.public_id in page, other.public_id in page) == (True, False)


def test_address_that_a_club_has_stays_unless_the_new_one_is_ticked(desk, known):
    known.address = "3300 Eger, Fő tér 2."
    known.save()
    assert f"{OFFER}>" in markup(desk.post(url("desk:from_email"), {"text": LETTER}))
    desk.post(url("desk:from_email"), {"text": LETTER, "club": known.public_id})
    known.refresh_from_db()
    assert known.address == "3300 Eger, Fő tér 2."

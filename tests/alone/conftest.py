import pytest

from tests.alone.families import enter
from tests.factories import SchoolFactory, UserFactory
from vuk_league.league.alone import listings


@pytest.fixture
def school(db):
    return SchoolFactory(name="Erdei Gimnázium", settlement="Pécs")


@pytest.fixture
def parent(db):
    return UserFactory(enters_as="parent", name="Minta Szülő", email="szulo@example.com")


@pytest.fixture
def teenager(db):
    return UserFactory(enters_as="pupil", name="Minta Zalán", email="zalan@example.com")


@pytest.fixture
def vilma(parent, season, school):
    return enter(parent, season, school=school)


@pytest.fixture
def zalan(teenager, season, school):
    return enter(teenager, season, "Minta Zalán", "9.a", school=school)


@pytest.fixture
def listed(club, teacher):
    listings.change_listing(actor=teacher, club=club, is_listed=True, listing_note="Csütörtökön.")
    return club


@pytest.fixture
def browse(client, clock):
    def browse(user):
        client.logout()
        if user:
            client.force_login(user)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
        return client

    return browse


@pytest.fixture
def post_office(settings, run_jobs, mailoutbox):
    """Call it for the mail that has been sent since the last call."""
    settings.MAIL_IS_SET_UP = True

    def collect():
        run_jobs()
        sent = list(mailoutbox)
        mailoutbox.clear()
        return sent

    return collect

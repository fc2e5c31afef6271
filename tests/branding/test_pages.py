from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.mfa.adapter import get_adapter
from django.utils.html import escape

from tests.branding.looks import LINK, NAME, RED, brand
from tests.pages import markup, text, url
from vuk_league.web.branding import server_error

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.mark.parametrize("address", ["/", "/accounts/login/", "/embed/teams/", "/nowhere/"])
def test_pages_carry_her_name_as_text_her_logo_and_her_colour(visitor, season, address):
    league = brand()
    page = visitor.get(address).text
    for hers in (escape(NAME), league.logo.url, league.icon.url, f"/colours/{RED[1:]}.css"):
        assert hers in page
    for ours in ("VUK League", "emblem.svg", "<b>Kupa"):
        assert ours not in page


def test_the_apis_description_is_hers_too(visitor):
    def title():
        return visitor.get(url("api:schema")).json()["info"]["title"]

    assert title() == "VUK League API"
    brand(name_en="Owl Cup")
    assert title() == "Owl Cup API"


def test_the_error_page_is_hers_too(rf):
    brand()
    assert escape(NAME) in server_error(rf.get("/")).text


def test_the_stylesheet_holds_the_readable_colour_and_needs_no_database(
    visitor, django_assert_num_queries
):
    used = brand(colour="#ffee00").palette.band
    with django_assert_num_queries(0):
        response = visitor.get("/colours/ffee00.css")
    assert response["Content-Type"] == "text/css"
    assert f"--band: {used};" in response.text


def test_a_text_is_in_the_readers_language_or_else_in_the_other(visitor):
    brand(name_hu="Bagoly Kupa", name_en="Owl Cup", introduction_hu="Szia, **kártyás**!\n\nMásodik")
    page = visitor.get("/")
    assert "Owl Cup" in page.text
    hero, rest = markup(page).split('class="page"')
    assert "Szia,<strong>kártyás</strong>" in hero
    assert "Második" in rest
    assert "Play Vadak Ura at school" not in text(page)
    assert "Bagoly Kupa" in visitor.get("/", headers={"Accept-Language": "hu"}).text


def test_her_links_are_in_the_footer(visitor):
    brand()
    label, address = map(escape, LINK)
    assert f'<a href="{address}">{label}</a>' in markup(visitor.get("/privacy/"))


def test_a_phone_installs_the_scorekeeper_under_her_name(visitor):
    league = brand()
    manifest = visitor.get(url("play:manifest")).json()
    assert (manifest["short_name"], manifest["theme_color"]) == (NAME, RED)
    assert [icon["src"] for icon in manifest["icons"]] == [league.icon.url]


def test_an_authenticator_app_lists_the_code_under_her_name(teacher):
    def issuer():
        return parse_qs(urlsplit(get_adapter().build_totp_url(teacher, "A")).query)["issuer"]

    assert issuer() == ["VUK Liga"]
    brand(name_hu="Bagoly: Kupa & Társai")
    assert issuer() == ["Bagoly Kupa & Társai"]


@pytest.mark.parametrize("address", ["/scoring/", "/logs/rulings/"])
def test_only_the_demo_says_that_the_rules_are_not_the_publishers(
    visitor, season, settings, address
):
    assert "publisher" not in text(visitor.get(address))
    settings.DEMO = True
    assert "not the publisher" in text(visitor.get(address))


def test_the_home_page_leads_a_newcomer_to_sign_up_and_a_teacher_to_her_club(visitor, teacher):
    button = 'href="{}">Register your pupils'
    assert button.format(url("account_signup")) in markup(visitor.get("/"))
    visitor.force_login(teacher)
    assert button.format(url("club:home")) in markup(visitor.get("/"))


def test_the_home_page_leads_to_the_checker(visitor):
    before = markup(visitor.get("/")).partition("Have a game checked")[0]
    assert before.rpartition('href="')[2].startswith(f'{url("play:check")}"')

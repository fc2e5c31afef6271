import re

import pytest
from django.urls import URLResolver, get_resolver

from tests.pages import url
from vuk_league.web.help import manuals
from vuk_league.web.help.parts import PARTS, beginning_of

NO_PAGES = [
    "booklets/<int:serial>/opponent/",
    "scans/pages/<id:unread>/",
    "scans/strips/<id:scan>/",
    "schools/options/",
]
"""Pictures, and pieces that a script fetches."""
FRONT_PAGES = ["/clubs/", "/clubs/*/", "/desk/", "/desk/settings/"]
"""Their parts are too general to stand for the pages below them."""


def routes(patterns=None, beginning=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = beginning + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route, entry.callback


def help_link(response):
    return re.findall(r'class="help-link[^>]*?href="([^"]*)"', response.text)


def test_every_page_for_those_who_sign_in_has_its_part():
    """`login_required` leaves this attribute on the views that it guards."""
    guarded = [route for route, view in routes() if hasattr(view, "redirect_field_name")]
    assert "desk/settings/look/" in guarded
    assert [route for route in guarded if not beginning_of(route)] == NO_PAGES
    fronts = [beginning_of(route) for route in guarded if beginning_of(route) in FRONT_PAGES]
    assert sorted(fronts) == FRONT_PAGES


def test_every_entry_is_some_pages():
    assert set(PARTS) - {beginning_of(route) for route, _view in routes()} == set()


def test_every_part_is_a_heading_of_its_manual():
    for part in PARTS.values():
        page, _mark, anchor = part.partition("#")
        folder, _slash, name = page.rpartition("/")
        assert name in (manuals.REFERENCES if folder else manuals.manual_names()), part
        manual = manuals.reference(name) if folder else manuals.user_manual(name, "en")
        assert not anchor or anchor in [heading.anchor for heading in manual.parts], part


def test_a_page_links_to_the_part_whose_beginning_is_longest(desk, season, club):
    assert help_link(desk.get(url("desk:exports", season))) == ["/help/season/#export"]
    assert help_link(desk.get(url("club:overview", club))) == ["/help/teachers/"]


@pytest.mark.parametrize("address", ["/", "/accounts/login/", "/nowhere/"])
def test_a_visitors_footer_offers_help_and_nothing_for_programmers(client, db, address):
    response = client.get(address)
    footer = response.text[response.text.index("<footer") :]
    assert 'href="/help/"' in footer
    assert not re.search("/api/|/embed/", footer)
    assert help_link(response) == []


def test_embedding_and_the_api_are_found_from_the_help(client, db):
    page = client.get("/help/").text
    assert f'href="{url("public:embedding")}"' in page
    assert f'href="{url("api:docs")}"' in page

import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from django.contrib.staticfiles import finders

from tests.pages import text
from vuk_league.web.help import manuals

pytestmark = pytest.mark.django_db


def get(client, address, language="en", **query):
    return client.get(address, query, headers={"Accept-Language": language})


def test_the_two_languages_have_the_same_manuals_and_headings():
    for language in ("en", "hu"):
        files = {path.stem for path in (manuals.DOCS / language).iterdir()}
        assert files == set(manuals.manual_names())
    for name in manuals.manual_names():
        english, hungarian = (manuals.user_manual(name, it).parts for it in ("en", "hu"))
        assert [part.level for part in english] == [part.level for part in hungarian], name


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "hu"])
def test_every_link_anchor_and_picture_leads_somewhere(client, language):
    pages, links, waiting = {}, set(), ["/help/"]
    for address in waiting:
        response = get(client, address, language)
        assert response.status_code == 200, address
        pages[address] = page = response.text[response.text.index("<main") :]
        assert not re.search("<[^<>]* style=", page), address
        for source in re.findall('<img src="([^"]*)"', page):
            assert finders.find(source.removeprefix("/static/")), source
        for href in re.findall('<a href="([^"]*)"', page):
            link = urlsplit(unescape(href))
            assert link.scheme or not link.path or link.path.startswith("/"), href
            if not link.scheme and (path := link.path or address).startswith("/help/"):
                links.add((path, unquote(link.fragment)))
                waiting += {path} - set(waiting)
    assert len(pages) == 1 + len(manuals.manual_names()) + len(manuals.REFERENCES)
    assert [(at, to) for at, to in links if to and f'id="{to}"' not in pages[at]] == []


def test_a_manual_is_the_file_in_docs_in_the_readers_language(client):
    for language in ("en", "hu"):
        last_line = (manuals.DOCS / language / "branding.md").read_text("utf-8").splitlines()[-1]
        assert last_line in text(get(client, "/help/branding/", language))


def test_a_translation_answers_to_the_english_anchors(client):
    page = get(client, "/help/branding/", "hu").text
    assert '<h2 id="a-logó"><span id="the-logo"></span>A logó</h2>' in page


def test_a_table_of_sentences_can_be_stacked_on_a_phone(client):
    page = get(client, "/help/branding/").text
    assert '<table class="wordy">' in page
    assert '<td data-label="Limit">60 characters</td>' in page


def test_a_technical_page_says_that_it_is_in_english(client):
    assert "csak angolul" in get(client, "/help/reference/hosting/", "hu").text


@pytest.mark.parametrize("page", ["nothing", "hosting", "reference/contributing", "reference/en"])
def test_only_the_manuals_are_served(client, page):
    assert client.get(f"/help/{page}/").status_code == 404


def test_search_needs_no_accents_and_puts_headings_first(client):
    first, *others = get(client, "/help/", "hu", q="LOGO").context["findings"]
    assert first.part.title == "A logó"
    assert "logó" in others[0].excerpt.lower()
    assert "No part has all" in get(client, "/help/", q="logo <xyzzy>").text

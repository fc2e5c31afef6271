import re
from xml.etree import ElementTree

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.factories import make_individual
from tests.news.writing import make_post
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Naming, Post
from vuk_league.league.news import posts, wording
from vuk_league.league.privacy import consent
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.pupils.corrections import correct_pupil
from vuk_league.league.pupils.merging import merge_pupils

ATOM = {"": "http://www.w3.org/2005/Atom"}
NEW = url("desk:post", "bbbbbbbbbbbb")
WORDS = {"title": "Döntő", "text": "Lesz **torta**."}


def field(response, name):
    return re.search(rf'name="{name}"\s+value="(\w*)"', response.text)[1]


def test_post_is_previewed_kept_as_a_draft_and_then_published(desk, club):
    visitor, places = Client(), ["/", "/news/", url("news:feed")]
    address = re.search(r'action="(/desk/clubs/news/\w+/)"', desk.get(url("desk:new_post")).text)[1]

    assert "<strong>torta</strong>" in desk.post(address, WORDS | {"preview": ""}).text
    assert not Post.objects.exists()

    desk.post(address, WORDS)
    page = url("news:post", Post.objects.get())
    assert visitor.get(page).status_code == 404
    assert not any("Döntő" in visitor.get(place).text for place in places)

    desk.post(address, WORDS | {"publish": "", "version": field(desk.get(address), "version")})
    assert all("Döntő" in visitor.get(place).text for place in [page, *places])
    assert "Döntő" in desk.get(url("club:overview", club)).text


@pytest.mark.parametrize(("route", "kept"), [("withdraw_post", 1), ("delete_post", 0)])
def test_removed_post_leaves_the_site(desk, route, kept):
    post = make_post()
    for _twice in range(2):
        assert desk.post(url(f"desk:{route}", post)).status_code == 302
    assert desk.get(url("news:post", post)).status_code == 404
    assert Post.objects.count() == kept


def test_form_that_comes_twice_makes_one_post(desk):
    assert [desk.post(NEW, WORDS | {"publish": ""}).status_code for _ in range(2)] == [302, 302]
    assert Post.objects.count() == 1


def test_edit_keeps_the_day_of_publication(desk, clock):
    post = make_post()
    clock.shift(86_400)
    desk.post(url("desk:post", post), WORDS | {"publish": "", "version": posts.version_of(post)})
    edited = Post.objects.get()
    assert (edited.text, edited.published_at) == (WORDS["text"], post.published_at)
    assert edited.changed_at > post.changed_at


@pytest.mark.parametrize("meanwhile", [posts.withdraw_post, posts.delete_post])
def test_stale_tab_is_told_and_keeps_its_text(desk, meanwhile):
    post = make_post()
    typed = WORDS | {"publish": "", "version": posts.version_of(post)}
    meanwhile(actor=SHELL, public_id=post.public_id)

    told = desk.post(url("desk:post", post), typed)
    assert "since you opened it" in told.text
    assert WORDS["text"] in told.text
    assert not posts.published().exists()

    desk.post(url("desk:post", post), typed | {"version": told.context["form"]["version"].value()})
    assert posts.published().get().text == WORDS["text"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"text": "\u200b"}, "The text is missing"),
        ({"title": "\u200b"}, "The title is missing"),
        ({"text": "a" * 20_001}, "at most 20000 fit"),
    ],
)
def test_empty_or_overlong_post_is_refused(desk, typed, message):
    assert message in desk.post(NEW, WORDS | typed).text
    assert not Post.objects.exists()


def test_only_an_organiser_posts(teacher):
    with pytest.raises(PermissionDenied):
        posts.save_post(actor=teacher, public_id="bbbbbbbbbbbb", publish=True, **WORDS)


def test_feed_is_atom_with_whole_addresses(client, db, settings):
    settings.SITE_URL = "https://liga.example.hu"
    make_post("Régi")
    post = make_post("<b>Sasok</b> & társaik", "[Szabályok](/scoring/)\x01 <i>x</i>")

    response = client.get(url("news:feed"))
    feed = ElementTree.fromstring(response.content)
    entry, _older = feed.findall("entry", ATOM)

    assert response["Content-Type"] == "application/atom+xml; charset=utf-8"
    assert all(feed.findtext(part, "", ATOM) for part in ("id", "title", "updated", "author/name"))
    assert entry.findtext("title", "", ATOM) == "<b>Sasok</b> & társaik"
    assert entry.findtext("id", "", ATOM) == f"https://liga.example.hu/news/{post.public_id}/"
    assert entry.findtext("updated", "", ATOM)
    assert entry.findtext("summary", "", ATOM).strip() == (
        '<p><a href="https://liga.example.hu/scoring/">Szabályok</a> &lt;i&gt;x&lt;/i&gt;</p>'
    )


@pytest.mark.parametrize(
    ("written", "is_found"),
    [
        ("Gratulálunk Nagy Balázzsal együtt", True),
        ("BALAZS NAGY nyert", True),
        ("Nagy\nBalázs", True),
        ("#hajráNagyBalázs", True),
        ("Nagy öröm, hogy Balázs is eljött", False),
    ],
)
def test_name_is_found_however_it_is_written_but_not_from_scattered_words(
    season, written, is_found
):
    make_individual(season, "Nagy Balázs Ede")
    assert bool(wording.pupils_named(written)) == is_found


def test_title_and_text_do_not_make_a_name_between_them(anna):
    assert wording.pupils_named("Jó minta", "Anna-napi torna") == []


def test_post_with_a_pupils_name_is_published_only_after_a_warning(desk, anna, bence):
    typed = {"title": "Győztes", "text": "Minta **An**nát köszöntjük", "publish": ""}

    warned = desk.post(NEW, typed)
    assert f"Minta Anna : {anna.club.school} no consent" in text(warned)
    assert not Post.objects.exists()

    typed["names_seen"] = field(warned, "names_seen")
    assert "Minta Bence" in desk.post(NEW, typed | {"title": "Bence Minta"}).text
    assert not Post.objects.exists()
    desk.post(NEW, typed)
    assert posts.published().exists()


def test_search_engines_get_no_pupils_name(client, anna):
    consent.record_consent(actor=SHELL, pupils=[anna.pupil])
    named, plain = make_post("Minta Anna nyert", "Éljen Minta Anna!"), make_post()

    assert "Minta Anna" not in client.get("/").text
    assert "noindex" in client.get(url("news:post", named)).text
    assert "noindex" in client.get("/news/").text
    assert "noindex" not in client.get(url("news:post", plain)).text


def test_name_is_hidden_and_the_organiser_told_when_consent_ends(desk, anna):
    consent.record_consent(actor=SHELL, pupils=[anna.pupil])
    post = make_post(text="Minta Anna nyert.")
    task = "post names a pupil whose consent has ended"
    assert task not in desk.get("/desk/").text

    consent.withdraw_consent(actor=SHELL, pupils=[anna.pupil])
    assert task in desk.get("/desk/").text
    for address in ("/news/", url("news:post", post), url("news:feed")):
        assert "… nyert." in Client().get(address).text

    desk.post(url("desk:post", post), WORDS | {"publish": "", "version": posts.version_of(post)})
    assert task not in desk.get("/desk/").text


def test_merging_export_and_erasure_reach_a_post(season, anna):
    twin = make_individual(season, "Minta Anna", club=anna.club)
    consent.record_consent(actor=SHELL, pupils=[anna.pupil, twin.pupil])
    make_post("Minta Anna nyert", "Éljen **Minta** Anna!")
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    anna.pupil.refresh_from_db()

    assert [it["title"] for it in pupil_data(actor=SHELL, pupil=anna.pupil)["news"]] == [
        "Minta Anna nyert"
    ]
    erase_pupils(actor=SHELL, pupils=[anna.pupil])
    assert list(Post.objects.values_list("title", "text")) == [("… nyert", "Éljen **…!")]
    assert not Naming.objects.exists()


@pytest.mark.parametrize(
    ("name", "kept"), [("Példa Anna", "… nyert."), ("Minta Anna Sára", "Minta Anna nyert.")]
)
def test_corrected_name_leaves_nothing_that_the_end_of_consent_would_miss(client, anna, name, kept):
    consent.record_consent(actor=SHELL, pupils=[anna.pupil])
    make_post(text="Minta Anna nyert.")
    correct_pupil(actor=SHELL, pupil=anna.pupil, name=name)
    assert Post.objects.get().text == kept

    consent.withdraw_consent(actor=SHELL, pupils=[anna.pupil])
    assert "Anna" not in client.get("/news/").text


def test_merged_duplicates_other_spelling_leaves_a_post(season, anna):
    twin = make_individual(season, "Minta Panni", club=anna.club)
    consent.record_consent(actor=SHELL, pupils=[twin.pupil])
    make_post(text="Minta Panni nyert.")
    merge_pupils(actor=SHELL, keep=anna.pupil, duplicate=twin.pupil)
    assert Post.objects.get().text == "… nyert."


@pytest.mark.parametrize("address", ["/", "/news/", "/news/feed.atom", "/desk/clubs/news/"])
def test_more_posts_take_no_more_queries(desk, address, django_assert_num_queries):
    make_post()
    with CaptureQueriesContext(connection) as with_one:
        desk.get(address)
    count = len(with_one)
    make_post(), make_post()
    with django_assert_num_queries(count):
        desk.get(address)

import pytest
from django.core.exceptions import PermissionDenied

from tests.branding.looks import brand
from tests.pages import text, url
from tests.pictures import drawing, picture_upload, pixels_of
from vuk_league.league.models import League, StoredPicture
from vuk_league.league.refusals import Refusal

PAGE = url("desk:branding")


def save(desk, **typed):
    return desk.post(PAGE, typed, follow=True)


def test_the_organiser_sets_it_all_at_once_and_finds_it_in_the_form(desk):
    typed = {"name_hu": " Bagoly\nKupa ", "colour": "1B5A80", "introduction_en": "One\r\n\r\nTwo"}
    link = {"label_3": "Bolt", "url_3": "bolt.example.hu"}
    response = save(desk, logo=picture_upload(), **typed, **link)
    league = League.get()
    assert (league.name, league.colour) == ("Bagoly Kupa", "#1b5a80")
    assert league.introduction == "One\n\nTwo"
    assert league.links == [{"label": "Bolt", "url": "https://bolt.example.hu"}]
    assert pixels_of(league.icon).size == (512, 512)
    assert response.context["form"]["url_0"].value() == "https://bolt.example.hu"
    assert "darker" not in text(response)


def test_she_is_told_when_her_colour_is_darkened(desk):
    told = text(save(desk, colour="#ffee00"))
    used = League.get().palette.band
    assert f"#ffee00 is too light to read, so the site uses the darker {used}" in told
    assert f"Darkened, to be readable: {used}" in text(desk.get(PAGE))


def test_a_logo_stays_until_it_is_replaced_or_removed_and_then_leaves_nothing(desk):
    first = brand().logo
    save(desk)
    assert League.get().logo == first
    save(desk, logo=picture_upload(), remove_logo="on")
    assert League.get().logo not in (first, None)
    assert StoredPicture.objects.count() == 2
    save(desk, remove_logo="on")
    assert not StoredPicture.objects.exists()


def test_emptied_fields_bring_the_sites_own_look_back(desk):
    before = text(desk.get("/"))
    brand(introduction_hu="Szia")
    assert text(desk.get("/")) != before
    save(desk, remove_logo="on")
    page = desk.get("/")
    assert text(page) == before
    assert "/colours/" not in page.text


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"colour": "piros"}, "colour", "such as #1b5a80"),
        ({"label_2": "Bolt"}, "url_2", "a web address"),
        ({"url_1": "example.hu"}, "label_1", "a text"),
        ({"label_0": "Bolt", "url_0": "ftp://example.hu"}, "url_0", "valid URL"),
        ({"label_0": "Bolt", "url_0": "javascript:alert(1)"}, "url_0", "valid URL"),
        ({"name_en": "a" * 61}, "name_en", "at most 60"),
        ({"introduction_hu": "a" * 2001}, "introduction_hu", "at most 2000"),
    ],
)
def test_a_fault_is_named_at_its_field_and_nothing_is_saved(desk, typed, field, cause):
    errors = save(desk, name_hu="Kupa", logo=picture_upload(), **typed).context["form"].errors
    assert cause in errors[field][0]
    assert "choose the file again" in errors["logo"][0]
    assert (League.get().name_hu, StoredPicture.objects.count()) == ("", 0)


def test_line_ends_count_once_as_they_do_in_the_browser(desk):
    save(desk, introduction_hu="\r\n".join(["a" * 99] * 20))
    assert len(League.get().introduction) == 1999


def test_a_white_logo_is_refused_and_the_old_one_stays(db):
    old = brand().logo
    with pytest.raises(Refusal, match="white paper"):
        brand(logo=drawing(colour=(255, 255, 255, 200)))
    assert League.get().logo == old
    assert StoredPicture.objects.count() == 2


def test_a_teacher_cannot_change_the_look(teacher):
    with pytest.raises(PermissionDenied):
        brand(actor=teacher)

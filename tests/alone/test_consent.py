import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from tests.alone.families import answers, ask, enter
from tests.factories import SchoolFactory, record, send, transfer
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.accounts import api_tokens
from vuk_league.league.clubs import founding, households, managers
from vuk_league.league.models import ApiToken, Club, ClubRequest, GuardianLink, Pupil, User
from vuk_league.league.privacy import consent, erasure, export, guardians, homes
from vuk_league.league.refusals import Refusal

GUARDIAN = {"guardian": "Minta Anyuka", "is_guardian": "on"}


def has_consent(player):
    return Pupil.objects.get(pk=player.pupil_id).consented_at is not None


@pytest.fixture
def link(teenager, zalan, post_office):
    guardians.ask_guardian(actor=teenager, pupil=zalan.pupil, email="anya@example.com")
    (mail,) = post_office()
    assert mail.to == ["anya@example.com"]
    assert "Zalán" not in mail.subject + mail.body
    return re.search(r"/alone/guardian/\w+/", mail.body)[0]


def test_a_parent_consents_and_withdraws(browse, parent, vilma):
    client, page = browse(parent), url("alone:consent", vilma.pupil)
    client.post(page, {"record": ""})
    assert has_consent(vilma)
    client.post(page, {"withdraw": ""})
    assert not has_consent(vilma)


def test_no_page_lets_a_pupil_record_consent(browse, teenager, zalan):
    client, club, pupil = browse(teenager), zalan.club, zalan.pupil
    for page in (
        url("alone:consent", pupil),
        url("club:consent", club),
        url("club:pupil_consent", club, pupil),
    ):
        assert client.post(page, {"record": "", "pupil": pupil.public_id}).status_code == 403
    with pytest.raises(PermissionDenied):
        consent.record_consent(actor=teenager, pupils=[pupil])
    assert not has_consent(zalan)


def test_a_pupil_gets_no_club_no_second_account_and_no_token(teenager, zalan, club, school):
    invitation = managers.invite(actor=SHELL, club=club)
    for attempt in (
        lambda: managers.invite(actor=teenager, club=zalan.club),
        lambda: managers.accept_invitation(actor=teenager, token=invitation.token),
        lambda: founding.found_club(actor=teenager, school=school, recipient="", address="Pécs"),
        lambda: api_tokens.create_token(actor=teenager, name="mine"),
    ):
        with pytest.raises(Refusal):
            attempt()


def test_an_account_that_turns_out_to_be_a_pupils_loses_its_tokens(browse, teacher, season, school):
    api_tokens.create_token(actor=teacher, name="early")
    browse(teacher).post("/alone/enter/", answers(school, who="pupil"))
    assert not ApiToken.objects.exists()


def test_a_pupil_cannot_become_a_parent_by_entering_anew(browse, teenager, season, school):
    browse(teenager).post("/alone/enter/", answers(school, who="parent"))
    assert User.objects.get().is_pupil


def test_a_pupil_can_withdraw_consent(browse, teenager, zalan, organiser):
    consent.record_consent(actor=organiser, pupils=[zalan.pupil])
    browse(teenager).post(url("alone:consent", zalan.pupil), {"withdraw": ""})
    assert not has_consent(zalan)


def test_a_guardian_consents_by_link_and_can_withdraw_a_year_later(browse, zalan, link, clock):
    client = browse(None)
    assert "Minta Zalán" in client.get(link).text
    client.post(link, {"guardian": "Minta Anyuka"})
    assert not has_consent(zalan)
    client.post(link, GUARDIAN)
    assert has_consent(zalan)
    clock.shift(timedelta(days=365))
    client.post(link, {"refuse": ""})
    assert not has_consent(zalan)


def test_the_organiser_sees_which_guardian_consented(browse, organiser, zalan, link):
    browse(None).post(link, GUARDIAN)
    page = browse(organiser).get(url("club:pupil", zalan.club, zalan.pupil))
    assert "Minta Anyuka (anya@example.com)" in text(page)


def test_the_pupil_neither_sees_the_link_nor_can_use_it(browse, teenager, zalan, link):
    client, token = browse(teenager), GuardianLink.objects.get().token
    assert token not in client.get("/alone/").text
    assert token not in client.get(url("club:pupil_data", zalan.club, zalan.pupil)).text
    assert "Only a guardian can consent" in text(client.post(link, GUARDIAN))
    assert not has_consent(zalan)


@pytest.mark.parametrize("own", ["zalan@example.com", "Za.lan+anya@example.com"])
def test_the_link_is_not_sent_to_the_pupils_own_mailbox(teenager, zalan, post_office, own):
    with pytest.raises(Refusal, match="not your own"):
        guardians.ask_guardian(actor=teenager, pupil=zalan.pupil, email=own)


def test_links_are_limited_and_only_the_latest_works(browse, teenager, zalan, link):
    for n in range(guardians.MAX_LINKS_A_DAY - 1):
        guardians.ask_guardian(actor=teenager, pupil=zalan.pupil, email=f"apa{n}@example.com")
    with pytest.raises(Refusal, match="a day"):
        guardians.ask_guardian(actor=teenager, pupil=zalan.pupil, email="mama@example.com")
    assert browse(None).get(link).status_code == 404


def test_a_link_ends_when_the_pupil_joins_a_club(browse, zalan, link, club):
    transfer(zalan.pupil, club)
    assert browse(None).post(link, GUARDIAN).status_code == 404


def test_without_mail_the_guardian_signs_a_form_for_the_organiser(
    browse, teenager, zalan, settings
):
    settings.MAIL_IS_SET_UP = False
    client = browse(teenager)
    assert "Send them a link" not in text(client.get("/alone/"))
    form = client.get(url("club:consent_forms", zalan.club), {"language": "en"})
    assert "Please send this sheet to the organiser." in text(form)


def test_a_pupil_cannot_publish_another_name_under_a_consent(browse, teenager, zalan, season):
    consent.record_consent(actor=SHELL, pupils=[zalan.pupil])
    correct = url("alone:correct", zalan.pupil, season)
    browse(teenager).post(correct, answers(zalan.club.school, "Vicces Név", "9.a"))
    assert not has_consent(zalan)


def test_the_download_has_the_address_the_account_and_the_requests(teenager, zalan, listed):
    households.change_address(actor=teenager, recipient="Minta Zalán", address="Otthon u. 1.")
    ask(teenager, listed, zalan, message="Kedden?")
    data = export.pupil_data(actor=teenager, pupil=zalan.pupil)
    assert data["postal_address"]["address"] == "Otthon u. 1."
    assert data["own_accounts"] == [{"name": "Minta Zalán", "email": "zalan@example.com"}]
    assert data["requests_to_clubs"][0]["message"] == "Kedden?"


def test_erasing_a_pupil_takes_their_account_and_home_address(
    browse, teenager, zalan, link, listed, anna
):
    households.change_address(actor=teenager, recipient="Minta Zalán", address="Otthon u. 1.")
    record(zalan, anna, wins=4)
    send(zalan)
    ask(teenager, listed, zalan)
    browse(teenager).post(url("alone:erase", zalan.pupil), {"is_sure": "on"})
    stored = str([list(model._base_manager.values()) for model in apps.get_models()])
    assert [it for it in ("Zalán", "zalan@", "anya@", "Otthon") if it in stored] == []


def test_the_account_goes_also_when_a_club_that_they_joined_erases_them(teenager, zalan, club):
    transfer(zalan.pupil, club)
    erasure.erase_pupils(actor=SHELL, pupils=[zalan.pupil])
    assert not User.objects.filter(pk=teenager.pk).exists()


def test_a_sibling_keeps_the_address_and_the_parent_the_account(parent, vilma, season):
    enter(parent, season, "Minta Ubul", school=SchoolFactory())
    households.change_address(actor=parent, recipient="Minta Szülő", address="Otthon u. 1.")
    erasure.erase_pupils(actor=parent, pupils=[vilma.pupil])
    assert [club.address for club in households.households_of(parent)] == ["", "Otthon u. 1."]


def test_a_pupils_account_made_by_a_slip_can_be_deleted(browse, teenager, season):
    browse(teenager).post("/alone/close-account/")
    assert not User.objects.exists()


def test_old_requests_and_idle_pupils_accounts_are_deleted(parent, teenager, vilma, listed, clock):
    ask(parent, listed, vilma)
    User.objects.update(date_joined=ClubRequest.objects.get().asked_at)
    homes.run(None)
    assert ClubRequest.objects.exists()
    clock.shift(homes.KEPT_FOR + timedelta(days=1))
    homes.run(None)
    assert not ClubRequest.objects.exists()
    assert not User.objects.filter(pk=teenager.pk).exists()
    assert Club.objects.filter(managers=parent).exists()

import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from tests.factories import (
    PASSWORD,
    UserFactory,
)
from vuk_league.league.accounts import organisers
from vuk_league.league.models import Job, League
from vuk_league.league.refusals import Refusal


def add(actor, email):
    return organisers.add_organiser(actor=actor, email=email, name="Új Ubul", language="en")


def test_new_organiser_chooses_a_password_through_a_link_that_works_once(organiser, client):
    user, path = add(organiser, "Ubul@Example.com")
    form_url = client.get(path).url
    client.post(form_url, {"password1": PASSWORD, "password2": PASSWORD})
    user.refresh_from_db()
    assert (user.email, user.is_organiser) == ("ubul@example.com", True)
    assert user.check_password(PASSWORD)
    assert client.get(path).context["token_fail"]


def test_link_is_mailed_only_where_mail_is_set_up(organiser, settings, run_jobs, mailoutbox):
    settings.MAIL_IS_SET_UP = False
    add(organiser, "ubul@example.com")
    assert not Job.objects.exists()
    settings.MAIL_IS_SET_UP = True
    _, path = add(organiser, "ubul@example.com")
    run_jobs()
    assert path in mailoutbox[0].body


def test_teacher_with_a_confirmed_address_keeps_their_password(organiser, teacher):
    EmailAddress.objects.create(user=teacher, email=teacher.email, verified=True, primary=True)
    user, path = add(organiser, teacher.email.upper())
    assert (user, user.name, path) == (teacher, teacher.name, "")
    assert user.check_password(PASSWORD)


def test_whoever_signed_up_under_the_address_unconfirmed_is_shut_out(organiser, teacher, client):
    client.force_login(teacher)
    user, path = add(organiser, teacher.email)
    assert path
    assert not user.check_password(PASSWORD)
    assert client.get("/desk/").url.startswith("/accounts/login/")


def test_adding_an_organiser_again_does_not_take_their_password(organiser):
    with pytest.raises(Refusal, match="already"):
        add(organiser, organiser.email)


def test_last_organiser_who_can_sign_in_stays(organiser):
    add(organiser, "ubul@example.com")
    UserFactory(is_organiser=True, is_active=False)
    with pytest.raises(Refusal, match="only organiser"):
        organisers.remove_organiser(actor=organiser, user=organiser)


def test_two_organisers_cannot_remove_each_other_at_once(organiser):
    other = UserFactory(is_organiser=True)
    organisers.remove_organiser(actor=organiser, user=organisers.organisers().get(pk=other.pk))
    with pytest.raises(Refusal):
        organisers.remove_organiser(actor=other, user=organiser)
    assert list(organisers.organisers()) == [organiser]


def test_teacher_appoints_and_removes_nobody(organiser, teacher):
    with pytest.raises(PermissionDenied):
        add(teacher, teacher.email)
    with pytest.raises(PermissionDenied):
        organisers.remove_organiser(actor=teacher, user=organiser)


def test_details_are_tidied_and_leave_the_other_settings(organiser):
    League.objects.create(retention_seasons=2)
    organisers.set_details(
        actor=organiser,
        organiser_name=" Minta  Kiadó ",
        return_address="1234 Mintaváros\r\n\r\n Erdõ utca 5. ",
        contact_email="",
        contact_phone="",
    )
    league = League.get()
    assert (league.organiser_name, league.retention_seasons) == ("Minta Kiadó", 2)
    assert league.return_address == "1234 Mintaváros\nErdő utca 5."


def test_organiser_is_added_with_a_link_to_hand_over(desk):
    page = desk.post(reverse("desk:organisers"), {"name": "Új Ubul", "email": "u@example.com"})
    assert page.context["link"] in page.text
    assert "no password yet" in page.text

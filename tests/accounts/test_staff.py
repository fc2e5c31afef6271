import pytest
from allauth.account.models import EmailAddress
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from tests.api.calling import Caller
from tests.factories import PASSWORD, UserFactory
from tests.pages import text, url
from vuk_league.league.accounts import api_tokens, staff
from vuk_league.league.models import Duty, Job, User
from vuk_league.league.refusals import Refusal


def add(actor, email, duty=Duty.ORGANISER):
    return staff.appoint(actor=actor, email=email, name="Új Ubul", language="en", duty=duty)


def remove(actor, user):
    staff.change_duty(actor=actor, user=user, duty=None)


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
        remove(actor=organiser, user=organiser)


def test_two_organisers_cannot_remove_each_other_at_once(organiser):
    other = UserFactory(is_organiser=True)
    remove(actor=organiser, user=staff.members().get(pk=other.pk))
    with pytest.raises(Refusal):
        remove(actor=other, user=organiser)
    assert list(staff.members()) == [organiser]


def test_teacher_appoints_and_removes_nobody(organiser, teacher):
    with pytest.raises(PermissionDenied):
        add(teacher, teacher.email)
    with pytest.raises(PermissionDenied):
        remove(actor=teacher, user=organiser)


def test_organiser_is_added_with_a_link_to_hand_over(desk):
    page = desk.post(reverse("desk:organisers"), {"name": "Új Ubul", "email": "u@example.com"})
    assert page.context["link"] in page.text
    assert "no password yet" in page.text


def test_tokens_made_under_an_unconfirmed_address_do_not_come_to_the_desk(organiser, teacher):
    squatter = Caller(teacher)
    add(organiser, teacher.email, Duty.TYPIST)
    assert squatter.get("booklets/").status_code == 401


def test_teacher_who_becomes_a_typist_keeps_their_club_and_tokens(organiser, teacher, club):
    EmailAddress.objects.create(user=teacher, email=teacher.email, verified=True, primary=True)
    api_tokens.create_token(actor=teacher, name="Napló")
    user, _path = add(organiser, teacher.email, Duty.TYPIST)
    assert (user.duty, user.clubs.get(), api_tokens.tokens_of(user).count()) == ("typist", club, 1)
    remove(organiser, user)
    assert (user.duty, user.clubs.get()) == (None, club)


def test_typist_who_takes_anothers_address_is_not_promoted_in_their_place(organiser, typist):
    with pytest.raises(Refusal, match="already"):
        add(organiser, typist.email)


@pytest.mark.parametrize("duty", Duty)
def test_organiser_adds_somebody_with_any_job(desk, duty, settings, run_jobs, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    typed = {"name": "Új Ubul", "email": "u@example.com", "duty": duty}
    assert f"now has this job: {duty.label}" in text(desk.post(url("desk:organisers"), typed))
    assert User.objects.get(email="u@example.com").duty == duty
    run_jobs()
    assert f"Your job: {duty.label}" in mailoutbox[0].body


def test_new_job_replaces_the_old_one(desk, typist):
    desk.post(url("desk:change_duty", typist), {"duty": "packer"})
    typist.refresh_from_db()
    assert (typist.is_organiser, typist.is_typist, typist.is_packer) == (False, False, True)


def test_job_that_is_not_on_the_list_changes_nothing(desk, typist):
    page = desk.post(url("desk:change_duty", typist), {"duty": ""}, follow=True)
    assert "Choose a job" in text(page)
    assert typist in staff.members()


def test_stale_tab_does_not_bring_back_somebody_who_was_removed(desk, typist):
    desk.post(url("desk:remove_organiser", typist))
    page = desk.post(url("desk:change_duty", typist), {"duty": "packer"}, follow=True)
    assert "taken off the staff meanwhile" in text(page)
    assert typist not in staff.members()


def test_last_organiser_cannot_become_a_typist_however_many_typists_there_are(organiser, typist):
    with pytest.raises(Refusal, match="only organiser"):
        staff.change_duty(actor=organiser, user=organiser, duty=Duty.TYPIST)


def test_typist_and_packer_appoint_nobody(typist, packer):
    for user in typist, packer:
        with pytest.raises(PermissionDenied):
            staff.change_duty(actor=user, user=user, duty=Duty.ORGANISER)

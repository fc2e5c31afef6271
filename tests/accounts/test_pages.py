import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth import get_user
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from tests.factories import PASSWORD, UserFactory
from vuk_league.league.accounts.first_organiser import first_organiser_token
from vuk_league.league.models import Job, User

NEW_PASSWORD = "a lynx on the ridge"
SIGNUP = {"name": "Kiss Anna", "email": "Anna@example.com", "password1": PASSWORD}
SETUP = SIGNUP | {"password2": PASSWORD}


@pytest.fixture
def with_mail(settings):
    settings.MAIL_IS_SET_UP = True
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"


def log_in(client, email, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": email, "password": password})


def log_in_and_confirm(client, user):
    client.force_login(user)
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})


def setup_link():
    return reverse("first_organiser", args=[first_organiser_token()])


def link_in(text):
    return re.search(r"http://testserver/accounts/[^\s<]+", text).group()


def choose_password(client, link):
    form = client.get(link).url
    return client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def turn_on_two_step(user):
    totp.TOTP.activate(user, totp.generate_totp_secret())


def test_setup_link_makes_an_organiser_and_signs_them_in(client, db):
    response = client.post(setup_link(), SETUP, headers={"accept-language": "hu"})

    user = get_user(client)
    assert (user.email, user.name, user.language) == ("anna@example.com", "Kiss Anna", "hu")
    assert user.is_organiser
    assert response.url == reverse("desk:home")


def test_used_setup_link_explains_itself_and_makes_nobody(client, db):
    link = setup_link()
    Client().post(link, SETUP)

    response = client.post(link, SETUP | {"email": "other@example.com"})

    assert response.status_code == 410
    assert "has its organiser already" in response.text
    assert User.objects.count() == 1


def test_cut_off_setup_link_says_so(client, db):
    response = client.get(reverse("first_organiser", args=[first_organiser_token()[:-1]]))

    assert response.status_code == 404
    assert "may be missing" in response.text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"password1": "fox", "password2": "fox"}, "too short"),
        ({"password2": NEW_PASSWORD}, "same password"),
        ({"email": "anna"}, "valid email"),
    ],
)
def test_setup_names_the_fault_and_keeps_the_name(client, db, typed, message):
    response = client.post(setup_link(), SETUP | typed)

    assert message in response.text
    assert 'value="Kiss Anna"' in response.text
    assert not User.objects.exists()


def test_setup_leaves_an_earlier_holder_of_the_address_no_way_in(client, db):
    earlier = UserFactory(email="anna@example.com")
    EmailAddress.objects.create(user=earlier, email="spare@example.com")
    turn_on_two_step(earlier)

    client.post(setup_link(), SETUP)

    assert [address.email for address in EmailAddress.objects.all()] == ["anna@example.com"]
    assert not Authenticator.objects.exists()


def test_without_mail_signing_up_waits_for_nothing(client, db):
    response = client.post(reverse("account_signup"), SIGNUP | {"is_organiser": "on"})

    user = get_user(client)
    assert (user.name, user.language, user.is_organiser) == ("Kiss Anna", "en", False)
    assert response.url == reverse("club:home")
    assert not Job.objects.exists()


def test_an_address_signs_up_once_in_any_letter_case(client, teacher):
    response = client.post(reverse("account_signup"), SIGNUP | {"email": teacher.email.upper()})

    assert "already an account" in response.text
    assert User.objects.count() == 1


def test_confirmation_goes_out_as_a_job_and_can_be_sent_again(
    client, with_mail, run_jobs, mailoutbox
):
    client.post(reverse("account_signup"), SIGNUP)
    assert mailoutbox == []
    assert "Send the link again" in client.get(reverse("profile")).text

    client.post(reverse("send_confirmation"))
    run_jobs()
    client.post(link_in(mailoutbox[1].body))

    assert mailoutbox[0].subject == "VUK League: Confirm your address"
    assert "Send the link again" not in client.get(reverse("profile")).text


@pytest.mark.parametrize(("is_organiser", "home"), [(True, "desk:home"), (False, "club:home")])
def test_signing_in_leads_to_ones_own_home(client, db, is_organiser, home):
    assert log_in(client, UserFactory(is_organiser=is_organiser).email).url == reverse(home)


@pytest.mark.parametrize("route", ["account_login", "account_signup", "account_reset_password"])
def test_allauth_pages_keep_the_sites_menu(client, db, route):
    assert 'class="site-nav"' in client.get(reverse(route)).text


def test_without_mail_the_reset_page_points_to_the_organiser(client, db):
    page = client.get(reverse("account_reset_password")).text

    assert "Ask the organiser" in page
    assert 'name="email"' not in page


def test_with_mail_a_forgotten_password_is_replaced(
    client, teacher, with_mail, run_jobs, mailoutbox
):
    assert 'name="email"' in client.get(reverse("account_reset_password")).text
    client.post(reverse("account_reset_password"), {"email": teacher.email})
    run_jobs()

    choose_password(client, link_in(mailoutbox[0].body))

    teacher.refresh_from_db()
    assert teacher.check_password(NEW_PASSWORD)


def test_organisers_reset_link_works_once(client, organiser, teacher):
    client.force_login(organiser)
    link = link_in(client.post(reverse("desk:reset_links"), {"email": teacher.email.upper()}).text)

    choose_password(Client(), link)

    teacher.refresh_from_db()
    assert teacher.check_password(NEW_PASSWORD)
    assert "used already" in Client().get(link, follow=True).text


def test_reset_link_holds_the_public_address(client, organiser, teacher, settings):
    settings.SITE_URL = "https://liga.example.hu"
    client.force_login(organiser)

    page = client.post(reverse("desk:reset_links"), {"email": teacher.email}).text

    assert "https://liga.example.hu/accounts/password/reset/key/" in page


def test_reset_link_for_an_unknown_address_is_refused(client, organiser):
    client.force_login(organiser)

    assert (
        "No account has"
        in client.post(reverse("desk:reset_links"), {"email": "a@example.com"}).text
    )


@pytest.mark.parametrize("lost_phone", [False, True])
def test_two_step_is_turned_off_only_when_asked(client, organiser, teacher, lost_phone):
    turn_on_two_step(teacher)
    client.force_login(organiser)

    client.post(reverse("desk:reset_links"), {"email": teacher.email, "lost_phone": lost_phone})

    assert Authenticator.objects.exists() is not lost_phone


def test_only_organisers_make_reset_links(client, organiser, teacher):
    asked = {"email": organiser.email}
    assert client.post(reverse("desk:reset_links"), asked).url.startswith(reverse("account_login"))
    client.force_login(teacher)
    assert client.post(reverse("desk:reset_links"), asked).status_code == 403


def test_language_switch_is_remembered_and_returns_to_the_page(client, teacher):
    client.force_login(teacher)

    response = client.post(reverse("language"), {"language": "hu", "next": "/accounts/?a=1"})

    teacher.refresh_from_db()
    assert (teacher.language, response.url) == ("hu", "/accounts/?a=1")
    assert '<html lang="hu">' in client.get(response.url).text


def test_language_switch_knows_only_our_languages_and_our_pages(client, teacher):
    client.force_login(teacher)
    elsewhere = {"language": "en", "next": "https://example.com/"}
    assert client.post(reverse("language"), elsewhere).url == "/"

    client.post(reverse("language"), {"language": "de"})

    teacher.refresh_from_db()
    assert teacher.language == "en"


def test_profile_saves_name_and_language(client, teacher):
    client.force_login(teacher)

    page = client.post(reverse("profile"), {"name": "Nagy Őrs", "language": "hu"}, follow=True)

    teacher.refresh_from_db()
    assert (teacher.name, teacher.language) == ("Nagy Őrs", "hu")
    assert "Az adatait elmentettük." in page.text


def test_without_mail_a_new_address_works_at_once(client, teacher):
    log_in_and_confirm(client, teacher)

    client.post(reverse("account_email"), {"email": "New@example.com"})

    assert "is wrong" in log_in(Client(), teacher.email).text
    assert log_in(Client(), "new@example.com").url == reverse("club:home")


def test_with_mail_a_new_address_waits_for_its_link(
    client, teacher, with_mail, run_jobs, mailoutbox
):
    log_in_and_confirm(client, teacher)
    client.post(reverse("account_email"), {"email": "new@example.com"})
    run_jobs()
    assert get_user(client).email == teacher.email

    client.post(link_in(mailoutbox[-1].body))

    assert get_user(client).email == "new@example.com"


def test_somebody_elses_address_cannot_be_taken(client, teacher, organiser):
    log_in_and_confirm(client, teacher)

    page = client.post(reverse("account_email"), {"email": organiser.email.upper()}).text

    assert "already an account" in page


def test_an_unattended_browser_cannot_change_the_address(client, teacher):
    client.force_login(teacher)

    response = client.post(reverse("account_email"), {"email": "new@example.com"})
    assert response.url.startswith(reverse("account_reauthenticate"))
    assert get_user(client).email == teacher.email

    client.post(response.url, {"password": PASSWORD})
    assert get_user(client).email == "new@example.com"


def test_confirming_who_one_is_offers_no_code_by_mail(client, teacher):
    EmailAddress.objects.create(user=teacher, email=teacher.email, primary=True, verified=True)
    client.force_login(teacher)

    page = client.get(reverse("account_reauthenticate")).text

    assert 'name="password"' in page
    assert reverse("account_request_reauthentication_code") not in page


def test_two_step_sign_in_is_turned_on_and_takes_a_recovery_code(client, teacher):
    log_in_and_confirm(client, teacher)
    secret = client.get(reverse("mfa_activate_totp")).context["form"].secret
    counter = next(totp.yield_hotp_counters_from_time())
    code = totp.format_hotp_value(totp.hotp_value(secret, counter))
    codes = client.post(reverse("mfa_activate_totp"), {"code": code}, follow=True).text

    again = Client()
    assert log_in(again, teacher.email).url == reverse("mfa_authenticate")
    again.post(reverse("mfa_authenticate"), {"code": re.search(r"<pre>(\d+)", codes).group(1)})

    assert get_user(again) == teacher


def test_server_error_page_needs_no_request_or_database():
    assert "Something went wrong on our side" in render_to_string("500.html")


def test_missing_page_and_stale_form_explain_themselves(db):
    client = Client(enforce_csrf_checks=True)

    assert "The trail ends here" in client.get("/no/such/page/").text
    assert "Nothing was saved" in client.post(reverse("account_login")).text


def test_request_for_an_unknown_host_gets_the_sites_own_page(client, db):
    response = client.get("/", headers={"host": "unknown.example"})

    assert response.status_code == 400
    assert "could not read that request" in response.text


def test_reset_link_is_copied_with_one_press(page, sign_in, organiser, teacher):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sign_in(organiser)
    page.goto(reverse("desk:reset_links"))
    page.get_by_label("The account's e-mail address").fill(teacher.email)
    page.get_by_role("button", name="Make a link").click()

    page.get_by_role("button", name="Copy the link").click()

    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == page.inner_text("#reset-link")

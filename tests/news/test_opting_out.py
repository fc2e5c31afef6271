import re

import pytest
from django.test import Client

from tests.factories import ClubFactory, make_individual
from tests.news.writing import make_draft, outcomes, send
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Mailbox
from vuk_league.league.news import mailboxes, reminders

SITE = "https://iskolai-bajnoksag.vadak-ura-kartyajatek.example.hu"


@pytest.fixture
def link(club, mailing):
    send(make_draft())
    return url("letters_choice", Mailbox.objects.get().token)


def test_mail_program_opts_out_with_one_click(db, smtp, run_jobs, settings):
    settings.SITE_URL = SITE
    ClubFactory(contact_email="iskola@example.com")
    send(make_draft())
    run_jobs()
    (mail,) = smtp.mails
    # As it travels: a mail program does not decode this header.
    address = re.search(rb"List-Unsubscribe:\s+<(\S+)>", smtp.raw[0])[1].decode()
    assert address.startswith(SITE)
    assert address in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    program = Client(enforce_csrf_checks=True)
    for _twice in range(2):
        reply = program.post(address.removeprefix(SITE), {"List-Unsubscribe": "One-Click"})
        assert reply.status_code == 200

    later = send(make_draft())
    run_jobs()
    assert outcomes(later) == {"iskola@example.com": "opted_out"}
    assert len(smtp.mails) == 1


def test_opening_the_link_changes_nothing_and_it_leads_back_in(client, link, teacher):
    assert "Mail me no more letters" in client.get(link).text
    assert not mailboxes.has_opted_out(teacher.email)
    assert "Mail me the letters again" in client.post(link).text
    client.post(link, {"wanted": ""})
    assert not mailboxes.has_opted_out(teacher.email)


def test_wrong_link_says_what_to_do(client, link):
    response = client.post(link[:-3] + "/")
    assert response.status_code == 404
    assert "not complete" in response.text


def test_opting_out_stops_a_letter_that_is_waiting(client, link, run_jobs, mailoutbox):
    client.post(link)
    run_jobs()
    assert mailoutbox == []


def test_mail_about_ones_own_club_still_comes(season, club, client, link, run_jobs, mailoutbox):
    client.post(link)
    make_individual(season, club=club)
    reminders.remind_clubs(actor=SHELL, season=season, club_ids=[club.public_id])
    run_jobs()
    (reminder,) = mailoutbox
    assert "due back" in reminder.subject
    assert "List-Unsubscribe" not in reminder.extra_headers


def test_choice_in_the_account_follows_a_new_address(client, club, teacher, mailing):
    client.force_login(teacher)
    assert "No more letters" in client.post(url("own_letters_choice"), follow=True).text
    teacher.email = "uj@example.com"
    teacher.save()
    assert outcomes(send(make_draft())) == {"uj@example.com": "opted_out"}

    client.post(url("own_letters_choice"), {"wanted": ""})
    assert mailboxes.opted_out() == {}


def test_export_of_contacts_shows_who_has_opted_out(desk, season, club, teacher):
    make_individual(season, club=club)
    by_contact, nobodys = ClubFactory(contact_email="iskola@example.com"), ClubFactory()
    mailboxes.choose_letters(email=teacher.email, wanted=False)

    sheet = desk.get(url("desk:export", season, "contacts", "csv")).content.decode("utf-8-sig")
    headings, *lines = (line.split(";") for line in sheet.splitlines())
    found = {line[0].strip('"\t'): line[4:8] + line[10:] for line in lines}

    assert headings[5:8] == ["e-mail address", "language", "opted out of letters on"]
    assert found == {
        club.school.name: ["teacher", teacher.email, "en", "2026-12-01", "1", "1"],
        by_contact.school.name: ["contact address", "iskola@example.com", "hu", "", "0", "0"],
        nobodys.school.name: ["", "", "hu", "", "0", "0"],
    }

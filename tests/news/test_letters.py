import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.at_once import at_once
from tests.factories import ClubFactory, UserFactory, make_individual
from tests.news.writing import make_draft, make_post, send
from tests.pages import markup, seen, text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.clubs.founding import delete_club
from vuk_league.league.models import Delivery, Job, League, Letter, Mailbox, User
from vuk_league.league.news import letters, mailboxes
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.refusals import Refusal

NEW = url("desk:edit_letter", "bbbbbbbbbbbb")
WORDS = {"group": "all", "season": "2026-27", "subject": "Tavasz", "text": "Kedves <b>Kollégák!"}


def act(desk, letter, do, **more):
    return desk.post(url("desk:act_on_letter", letter), {"do": do} | more, follow=True)


def test_organiser_sees_the_recipients_and_a_trial_before_anybody_gets_it(
    desk, season, organiser, club, teacher, smtp, run_jobs
):
    ClubFactory(manager=teacher)
    ClubFactory(contact_email="iskola@example.com")
    unreachable = ClubFactory()

    draft = desk.post(NEW, WORDS, follow=True)
    assert "Clubs 4 Mails to send 2 Clubs with no e-mail address 1" in text(draft)
    assert all(it in draft.text for it in (teacher.email, "iskola@example.com", str(unreachable)))

    letter = Letter.objects.get()
    act(desk, letter, "try")
    run_jobs()
    assert smtp.to == [organiser.email]
    assert smtp.mails.pop()["Subject"] == "[Trial] VUK League: Tavasz"
    assert "Tavasz" not in desk.get(url("club:overview", club)).text

    act(desk, letter, "send", seen=seen(draft))
    run_jobs()
    assert smtp.to == ["iskola@example.com", teacher.email]
    assert all(mail.get_content().startswith("Kedves <b>Kollégák!") for mail in smtp.mails)
    assert {mail["Subject"] for mail in smtp.mails} == {"VUK League: Tavasz", "VUK Liga: Tavasz"}
    assert "Kedves &lt;b&gt;Kollégák!" in desk.get(url("club:overview", club)).text
    assert "2 taken by the mail server" in text(desk.get(url("desk:letter", letter)))


def test_trial_holds_only_for_the_words_that_it_had(desk, season, mailing):
    letter = make_draft()
    assert act(desk, letter, "try").context["is_tried"]
    changed = WORDS | {"version": letters.version_of(letter)}
    assert not desk.post(url("desk:edit_letter", letter), changed, follow=True).context["is_tried"]


def test_sending_twice_sends_once(desk, season, club, mailing, run_jobs, mailoutbox):
    desk.post(NEW, WORDS)
    shown = seen(desk.post(NEW, WORDS, follow=True))
    act(desk, Letter.objects.get(), "send", seen=shown)
    again = act(desk, Letter.objects.get(), "send", seen=shown)
    desk.post(NEW, WORDS)
    run_jobs()
    assert "has been sent already" in again.text
    assert (len(mailoutbox), Letter.objects.count()) == (1, 1)


@pytest.mark.thorough
def test_two_tabs_sending_at_once_send_once(transactional_db, club, mailing):
    letter = make_draft()
    shown = letters.fingerprint(letter, letters.audience_of(letter))

    def press(_tab):
        try:
            letters.send_letter(actor=SHELL, letter=letter, seen=shown)
        except Refusal:
            return False
        return True

    assert sorted(at_once(press, range(4))) == [False, False, False, True]
    assert Delivery.objects.count() == 1


@pytest.mark.parametrize("change", ["club", "teacher", "opting", "text"])
def test_stale_tab_sends_nothing_that_she_has_not_seen(desk, club, teacher, mailing, change):
    letter = make_draft()
    shown = seen(desk.get(url("desk:letter", letter)))
    {
        "club": ClubFactory,
        "teacher": lambda: club.managers.add(UserFactory()),
        "opting": lambda: mailboxes.choose_letters(email=teacher.email, wanted=False),
        "text": lambda: Letter.objects.update(text="Más"),
    }[change]()

    told = act(desk, letter, "send", seen=shown)
    assert "nothing was sent" in told.text
    assert not Delivery.objects.exists()
    act(desk, letter, "send", seen=seen(told))
    assert Delivery.objects.exists()


def test_sent_letter_cannot_be_changed_or_deleted_and_the_typed_text_is_kept(desk, season, club):
    letter = make_draft()
    typed = WORDS | {"version": letters.version_of(letter)}
    send(letter)

    told = desk.post(url("desk:edit_letter", letter), typed)
    act(desk, letter, "delete")

    assert "can no longer be changed" in told.text
    assert told.context["public_id"] != letter.public_id
    assert Letter.objects.get().subject == letter.subject


def test_draft_changed_in_another_tab_is_not_overwritten_unasked(desk, season):
    desk.post(NEW, WORDS)
    assert "since you opened it" in desk.post(NEW, WORDS | {"text": "Más"}).text
    assert Letter.objects.get().text == WORDS["text"]


def test_those_who_enter_alone_can_be_left_out(season, club):
    household = make_individual(season, club=ClubFactory(is_household=True)).club
    assert set(send(make_draft()).clubs.all()) == {club, household}
    assert set(send(make_draft(clubs_only=True)).clubs.all()) == {club}


def test_lone_entrant_reads_letters_and_erasure_takes_a_pupils_own_address(
    client, season, teacher, mailing
):
    player = make_individual(season, club=ClubFactory(is_household=True, manager=teacher))
    letter = send(make_draft())
    client.force_login(teacher)
    for page in (url("alone:home"), url("club:letters", player.club)):
        assert letter.text in client.get(page).text

    User.objects.filter(pk=teacher.pk).update(enters_as="pupil", pupil=player.pupil)
    erase_pupils(actor=SHELL, pupils=[player.pupil])
    assert not Mailbox.objects.exists()


def test_lone_entrant_sees_the_news_as_a_club_does(client, season, teacher):
    make_individual(season, club=ClubFactory(is_household=True, manager=teacher))
    post = make_post()
    client.force_login(teacher)
    assert url("news:post", post) in client.get(url("alone:home")).text


@pytest.mark.parametrize("is_mailed", [True, False])
def test_letter_lies_open_for_a_teacher_whom_no_mail_has_reached(
    client, season, club, teacher, smtp, run_jobs, is_mailed
):
    mailboxes.choose_letters(email=teacher.email, wanted=is_mailed)
    letter = send(make_draft())
    run_jobs()
    client.force_login(teacher)
    page = markup(client.get(url("club:overview", club)))
    assert (f"<details open><summary>{letter.subject}" in page) != is_mailed


def test_letter_to_nobody_is_not_sent(season):
    with pytest.raises(Refusal, match="No club"):
        send(make_draft(group="late"))


@pytest.mark.parametrize("part", ["subject", "text"])
def test_pupils_name_is_refused(desk, anna, part):
    told = desk.post(NEW, WORDS | {part: "Éljen anna minta!"})
    assert "must not name a pupil" in told.text
    assert not Letter.objects.exists()


def test_namesake_passes_when_she_says_so_and_her_own_name_always(desk, season, organiser):
    organiser.name = "Kiss Éva"
    organiser.save()
    for name in ("Kiss Éva", "Arany János"):
        make_individual(season, name)
    typed = WORDS | {"text": "Az Arany János utcában lesz. Kiss Éva"}

    told = desk.post(NEW, typed)
    assert [each.name for each in told.context["form"].question.names] == ["Arany János"]
    desk.post(NEW, typed | {"names_seen": re.search(r'names_seen"\s+value="(\w+)', told.text)[1]})
    assert send(Letter.objects.get()).sent_at


def test_pupil_who_registers_after_the_draft_stops_it(desk, season, mailing):
    letter = make_draft(text="Minta Anna is jön.")
    make_individual(season, "Minta Anna")
    with pytest.raises(Refusal, match="Minta Anna"):
        send(letter)
    assert "must not name a pupil" in act(desk, letter, "try").text


def test_erasure_reaches_a_letter(season, club):
    send(make_draft(text="Minta Anna is jön."))
    erase_pupils(actor=SHELL, pupils=[make_individual(season, "Minta Anna").pupil])
    assert Letter.objects.get().text == "… is jön."


def test_without_mail_it_shows_on_the_clubs_page_and_nothing_says_mailed(desk, season, club):
    make_individual(season, club=club)
    outside = ClubFactory()
    letter = make_draft(group="entered")
    draft = desk.get(url("desk:letter", letter))
    assert "Send me a trial" not in draft.text
    assert "no trial can be sent" in act(desk, letter, "try").text

    record = act(desk, letter, "send", seen=seen(draft))

    assert "It was not mailed" in record.text
    assert "mail server" not in record.text + desk.get(url("desk:letters")).text
    assert not Job.objects.filter(kind="letter").exists()
    for route in ("club:overview", "club:letters"):
        assert letter.text in desk.get(url(route, club)).text
        assert letter.text not in desk.get(url(route, outside)).text


def test_withdrawn_letter_leaves_the_page_and_its_waiting_mail_stays_unsent(
    desk, club, mailing, run_jobs, mailoutbox
):
    letter = send(make_draft())
    assert "1 called off" in text(act(desk, letter, "withdraw"))
    run_jobs()
    assert mailoutbox == []
    assert letter.subject not in desk.get(url("club:overview", club)).text


def test_club_that_has_had_a_letter_can_be_deleted(desk, club, mailing):
    letter = send(make_draft())
    delete_club(actor=SHELL, club=club)
    assert desk.get(url("desk:letter", letter)).status_code == 200


def test_retention_takes_old_letters_and_addresses_but_not_an_opting_out(
    clock, club, teacher, mailing, run_jobs
):
    ClubFactory(contact_email="iskola@example.com")
    send(make_draft())
    mailboxes.choose_letters(email=teacher.email, wanted=False)
    League.change(retention_seasons=1)
    for days, left in ((364, 1), (2, 0)):
        clock.shift(timedelta(days=days))
        jobs.enqueue("retention", {})
        run_jobs()
        assert Letter.objects.count() == left
    assert [mailbox.email for mailbox in Mailbox.objects.all()] == [teacher.email]


def test_more_clubs_take_no_more_queries(desk, season, mailing):
    def count_queries(more):
        for _ in range(more):
            club = make_individual(season, club=ClubFactory(manager=UserFactory())).club
        letter = make_draft()
        with CaptureQueriesContext(connection) as queries:
            act(desk, letter, "send", seen=seen(desk.get(url("desk:letter", letter))))
            desk.get(url("desk:letters"))
            desk.get(url("club:letters", club))
            desk.get(url("desk:late_booklets", season))
            desk.get(url("desk:export", season, "contacts", "csv"))
        return len(queries)

    assert count_queries(1) == count_queries(2)

"""Whoever enters alone is never spoken to as a teacher, on any page, mail or paper."""

import html
import re
from datetime import UTC, date, datetime
from urllib.parse import urljoin, urlsplit

import pytest
from django.conf import settings
from django.urls import resolve
from pypdfium2 import PdfDocument

from tests.alone.families import ask, enter
from tests.events.tournaments import make_tournament, pair
from tests.factories import UserFactory, duel, make_individual, propose, record
from tests.news.writing import make_draft, send
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.alone import answering
from vuk_league.league.clubs import households
from vuk_league.league.entry import acceptance, proposals
from vuk_league.league.events import guests, qualifying, shortlists
from vuk_league.league.models import Batch, Season
from vuk_league.league.news import reminders
from vuk_league.league.parcels import marking
from vuk_league.league.registration import admissions, approval
from vuk_league.league.review import disqualifying, inquiries
from vuk_league.league.seasons import opening

TEACHERS_WORDS = {
    "en": r"\b(your|my|our) (own )?(clubs?|pupils?|clubmates)\b|\bthe club has no\b",
    "hu": r"(?<!tanuló saját )\bklub(j(a|á|ai)\w*|om\w*|od\w*|unk\w*|társai\w+)\b"
    r"|\b(tanuló|diákja)i(t|nak|val|m|d|nk)?\b",
}
"""Hungarian has one ending for "your" and "its", so only "the pupil's own club" is let through."""
TODAY = date(2026, 12, 1)


def slips_in(words, language):
    found = re.finditer(TEACHERS_WORDS[language], words, re.IGNORECASE)
    return [words[max(each.start() - 40, 0) : each.end() + 20] for each in found]


def readable(response):
    """With what screen readers and confirmations say."""
    said = re.findall(r'(?:aria-label|data-confirm|title|placeholder)="([^"]*)"', response.text)
    return html.unescape(" ".join([text(response), *said]))


def walk(client, starts):
    """Every page that links lead to; of the pages of one route, the first few."""
    waiting, seen, visits = list(starts), set(starts), {}
    while waiting:
        response = client.get(address := waiting.pop(), follow=True)
        assert response.status_code == 200, address
        if "text/html" not in response["Content-Type"]:
            continue
        yield address, response
        for href in re.findall(r'<a\s[^>]*?href="([^"#]+)', response.text):
            link = urljoin(response.request["PATH_INFO"], html.unescape(href))
            if link in seen or not link.startswith("/") or link.startswith("/static/"):
                continue
            seen.add(link)
            route = resolve(urlsplit(link).path).view_name
            visits[route] = visits.get(route, 0) + 1
            if visits[route] <= 2:
                waiting.append(link)


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize("who", ["parent", "pupil"])
def test_nothing_that_they_reach_speaks_of_their_club_or_their_pupils(
    browse, season, organiser, listed, teacher, post_office, clock, who, language
):
    user = UserFactory(enters_as=who, language=language)
    read = {}

    def look(*starts):
        client = browse(user)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        for address, response in walk(client, starts):
            read[address, len(read)] = readable(response)
        return client

    def look_home():
        client = browse(user)
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
        read["home", len(read)] = readable(client.get("/clubs/", follow=True))

    look_home()
    player = enter(user, season, approved=False)
    look_home()
    approval.refuse(actor=organiser, reason="?", players=[player])
    look_home()
    admissions.resubmit(actor=user, entry=player)
    approval.approve(actor=organiser, players=[player])
    job = browse(user).post(url("alone:booklet", player.pupil, season)).url
    households.change_address(actor=user, recipient="Minta", address="Otthon utca 1.")
    rival, household, booklet = make_individual(season, club=listed), player.club, player.booklets
    propose(user, booklet.get(), duel(1, rival, 30))
    proposals.send_batch(actor=user, club=household, season=season)
    acceptance.return_batch(actor=organiser, batch=Batch.objects.get(), note="?")
    look_home()
    proposals.send_batch(actor=user, club=household, season=season)
    batch = Batch.objects.get()
    acceptance.accept_batch(actor=organiser, batch=batch, version=batch.version)
    record(player, rival, wins=4)
    marking.pack_awards(actor=organiser, awards=list(player.pupil.awards.owed()))
    marking.post_awards(actor=organiser, awards=list(player.pupil.awards.owed()))
    disqualifying.disqualify(actor=organiser, entry=player, reason="?")
    look_home()
    disqualifying.lift(actor=organiser, entry=player)
    inquiries.ask_club(actor=organiser, entry=player, question="?")
    Season.objects.update(posts_booklets=True)
    send(make_draft(text="?"))
    final = make_tournament(season, None, [], played_on=TODAY)
    shortlists.invite_top(actor=organiser, event=final, division="individuals", places=1)
    qualifying.answer(actor=organiser, qualifier=player.pupil.qualifiers.get(), is_coming=True)
    cup = make_tournament(season, listed, [rival.pupil.code], played_on=TODAY)
    answering.accept_request(actor=teacher, request=ask(user, listed, player), event=cup)
    token = guests.open_guest_link(actor=teacher, event=cup).token
    guests.join_as_guest(actor=user, token=token, club=household)
    pair(cup)
    joining = ask(user, listed, player, "join")
    opening.start_season(actor=SHELL, name="2027/28")

    mails = post_office()
    typed_in = [url(f"club:{page}", household) for page in ("overview", "details", "register")]
    client = look("/", job, url("club:join_event", token), *typed_in)
    pdf = PdfDocument(client.get(f"{job}download/").getvalue())
    read["booklet"] = " ".join(page.get_textpage().get_text_bounded() for page in pdf)
    cards = player.pupil.awards.values_list("public_id", flat=True)
    slips = browse(organiser).post(at("slips"), {"tab": "posted", "awards": " ".join(cards)})
    read["slip"] = re.search(r'<section class="sheet slip".*</section>', slips.text, re.DOTALL)[0]
    assert (
        household.school.name
        not in re.search('"addressee">.*?</address', read["slip"], re.DOTALL)[0]
    )

    due = season.deadlines.first().due_on
    clock.move_to(datetime(due.year, due.month, due.day, 9, tzinfo=UTC))
    reminders.run(None)
    answering.accept_request(actor=teacher, request=joining)
    look_home()
    mails = [mail for mail in mails + post_office() if mail.to == [user.email]]
    read |= {mail.subject: f"{mail.subject} {mail.body}" for mail in mails}

    assert len({mail.subject for mail in mails}) >= 12
    assert not any("Vilma" in mail.subject + mail.body for mail in mails)
    assert len(read) > 40
    assert [(key, slip) for key, words in read.items() for slip in slips_in(words, language)] == []


def test_a_mail_that_speaks_of_a_club_has_a_wording_for_those_who_have_none():
    folder = settings.TEMPLATES[0]["DIRS"][0] / "mail"
    speaking = {mail.name for mail in folder.glob("*.txt") if slips_in(mail.read_text(), "en")}
    assert speaking - {mail.name for mail in folder.glob("alone/*.txt")} == {"club_asked.txt"}


@pytest.mark.parametrize("language", ["en", "hu"])
def test_the_walk_would_notice_a_teachers_page(browse, teacher, club, season, language):
    client = browse(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert slips_in(readable(client.get(url("club:results", club))), language)

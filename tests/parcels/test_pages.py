import re

import pytest
from django.urls import reverse

from tests.factories import (
    earner,
    record,
    send,
    write,
)
from tests.pages import at, markup, text
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Parcel
from vuk_league.league.parcels import marking
from vuk_league.league.seasons import closing, opening


def ticks(response):
    return re.findall(r'name="awards" value="([^"]+)"', markup(response))


def test_only_the_cards_that_the_packer_saw_are_marked(desk, season, bence):
    anna = earner(season, bence)
    seen = ticks(desk.get(at("packing")))
    record(anna, bence, wins=10)
    slips = desk.post(at("slips"), {"awards": seen})
    assert "2. szintkártya" not in slips.text
    desk.post(at("pack"), {"awards": ticks(slips)})
    assert [award.key for award in Award.objects.to_post()] == ["level-1"]
    assert "Add to its packed parcel" in desk.get(at("packing")).text
    again = desk.post(at("pack"), {"awards": seen}, follow=True)
    assert "1 card had been dealt with meanwhile" in again.text


def test_slip_has_the_address_and_the_pupils_in_the_clubs_language(desk, season, bence):
    earner(season, bence, "Szőke Győző", language="hu")
    slip = text(desk.post(at("slips"), {"awards": ticks(desk.get(at("packing")))}))
    assert re.search("Minta Mária .*Iskola 7600 Mintafalva.* Kártyák a tan.*Szőke Győző", slip)


def test_cards_of_last_season_and_a_missing_address_are_not_overlooked(desk, season, bence):
    earner(season, bence, "Minta Anna", address="")
    opening.start_season(actor=SHELL, name="2027/28")
    page = text(desk.get(reverse("desk:packing", args=["2027-28"])))
    assert "Minta Anna: 1. szintkártya 2026/27" in page
    assert "No address" in page
    assert "1 card to pack 1 club is owed cards, but has no" in text(desk.get("/desk/"))


def test_refused_posting_names_the_card_and_keeps_the_tracking_numbers(desk, season, bence):
    anna, csaba = earner(season, bence, "Minta Anna"), earner(season, bence)
    marking.pack_awards(actor=SHELL, awards=Award.objects.all())
    form = {
        "awards": ticks(desk.get(at("posting"))),
        f"tracking-{csaba.club.parcels.get().public_id}": "RL1",
    }
    record(anna, bence, wins=1)
    refused = desk.post(at("posting"), form)
    assert re.search("Take these cards out.* 1. szintkártya · Minta Anna", text(refused))
    assert 'value="RL1"' in refused.text
    desk.post(at("unpack"), {"awards": anna.pupil.awards.get().public_id})
    desk.post(at("posting"), form)
    assert Award.objects.exclude(posted_at=None).get().tracking == "RL1"


def test_no_slip_is_made_for_cards_that_another_packer_has_posted(desk, season, bence):
    gone, _waiting = earner(season, bence, "Minta Anna"), earner(season, bence, "Példa Béla")
    seen = ticks(desk.get(at("packing")))
    send(gone)
    slips = text(desk.post(at("slips"), {"tab": "packing", "awards": seen}))
    assert "1 card has been packed, posted or withdrawn meanwhile" in slips
    assert ("Minta Anna" in slips, "Példa Béla" in slips) == (False, True)


def test_slips_made_before_an_address_changed_mark_nothing(desk, season, bence):
    club = earner(season, bence).club
    slips = desk.post(at("slips"), {"awards": ticks(desk.get(at("packing")))})
    club.address = "7600 Mintafalva, Új utca 2."
    club.save()
    form = {"awards": ticks(slips), "slips": slips.context["digest"]}
    assert "Print the slips again" in desk.post(at("pack"), form, follow=True).text
    assert not Parcel.objects.exists()


def test_mistyped_tracking_number_is_corrected_and_the_club_told(
    desk, season, bence, settings, run_jobs, mailoutbox
):
    settings.MAIL_IS_SET_UP = True
    send(earner(season, bence, contact_email="iskola@example.com", language="en"))
    form = {"parcel": Parcel.objects.get().public_id, "tracking": "RL2"}
    first, again = (desk.post(at("retrack"), form, follow=True).text for _ in range(2))
    assert ("the club is told" in first, "the club is told" in again) == (True, False)
    assert "Tracking number corrected RL2" in text(desk.get(at("cards")))
    run_jobs()
    assert ["RL2" in mail.body for mail in mailoutbox] == [False, True]


@pytest.mark.parametrize(
    ("is_set_up", "addresses", "promise"),
    [
        (True, ["a@example.com"], "Their clubs are told, with"),
        (True, ["a@example.com", ""], "except where it says otherwise"),
        (True, [""], "tell them yourself"),
        (False, ["a@example.com"], "tell them yourself"),
    ],
)
def test_page_promises_only_the_mail_that_can_go(
    desk, season, bence, settings, is_set_up, addresses, promise
):
    settings.MAIL_IS_SET_UP = is_set_up
    for address in addresses:
        earner(season, bence, contact_email=address)
    marking.pack_awards(actor=SHELL, awards=Award.objects.all())
    page = text(desk.get(at("posting")))
    assert promise in page
    assert page.count("Gets no mail") == len(addresses) - 1


def test_noted_card_is_flagged_again_when_lost_anew_or_by_hand(desk, season, bence):
    anna = earner(season, bence)
    send(anna)
    card = {"awards": anna.pupil.awards.get().public_id}
    for wins in (3, 4, 3):
        record(anna, bence, wins=wins)
        assert ("1 posted card is no longer earned" in text(desk.get("/desk/"))) == (wins == 3)
        desk.post(at("note"), card)
    assert "Flag it again" in desk.get(at("cards")).text
    desk.post(at("flag"), card)
    assert Award.objects.to_note().count() == 1


def test_reopening_blames_nobody_for_a_posted_placing(desk, season, anna, bence):
    write(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    send(anna)
    closing.reopen_season(actor=SHELL, season=season)
    assert "posted card" not in text(desk.get("/desk/"))
    assert "posted season reopened" in text(desk.get(at("cards")))
    record(anna, bence)
    closing.close_season(actor=SHELL, season=season)
    assert "1 posted card is no longer earned" in text(desk.get("/desk/"))

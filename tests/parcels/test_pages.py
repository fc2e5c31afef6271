import re

from django.urls import reverse

from tests.factories import (
    earner,
    record,
)
from tests.pages import at, markup, text
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award
from vuk_league.league.parcels import marking
from vuk_league.league.seasons import opening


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

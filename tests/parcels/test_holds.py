import re
from datetime import timedelta

import pytest

from tests.api.calling import Caller, body_of, faults
from tests.factories import (
    DAY,
    ClubFactory,
    UserFactory,
    cards,
    make_individual,
    make_team,
    members,
    next_year,
    record,
    transfer,
)
from tests.pages import at, markup, text
from tests.review.cheating import clear, invent, record_day
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Event, Parcel, Suspicion, UnscreenedSeason
from vuk_league.league.parcels import holding, marking
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing


@pytest.fixture
def mate(season, anna, bence):
    """Anna's clubmate. Each of the two has earned a card, honestly so far."""
    mate = make_individual(season, "Minta Csenge", club=anna.club)
    record(anna, bence, wins=4)
    record(mate, bence, wins=4)
    return mate


@pytest.fixture
def packer(client, season):
    user = UserFactory(is_packer=True)
    client.force_login(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return user


def every_id():
    return list(Award.objects.values_list("public_id", flat=True))


def held():
    return set(Award.objects.on_hold().values_list("pupil", "key"))


def pack_all():
    return marking.pack_awards(actor=SHELL, awards=list(Award.objects.all()))


def test_stale_tab_packs_the_rest_of_the_club_and_names_the_card_to_leave_out(
    client, packer, anna, bence, mate
):
    seen = every_id()
    invent(anna, bence)
    page = text(client.get(at("packing")))
    assert "3 cards wait for an organiser" in page
    assert "Minta Anna" not in page
    assert "suspic" not in page.lower()
    slips = text(client.post(at("slips"), {"awards": seen}))
    assert "Minta Csenge" in slips
    assert slips.count("Minta Anna") == 1
    page = text(client.post(at("pack"), {"awards": seen}, follow=True))
    assert re.search("Keep it out of the envelope.* 1. szintkártya · Minta Anna", page)
    assert (cards(anna)["level-1"], cards(mate)) == ("earned", {"level-1": "packed"})


def test_packed_card_is_set_aside_still_packed_and_goes_once_its_owner_is_cleared(
    client, packer, anna, bence, mate
):
    pack_all()
    parcel = " ".join(every_id())
    invent(anna, bence)
    for route in "posting", "post_anyway":
        assert "Set it aside" in client.post(at(route), {"awards": parcel}, follow=True).text
    assert not Award.objects.posted().exists()

    aside = [award.public_id for award in holding.to_set_aside()]
    slip = text(client.post(at("set_aside"), {"awards": aside}))
    assert "Minta Csenge" in slip
    assert "Minta Anna" not in slip
    assert "no longer need" in client.post(at("set_aside"), {"awards": aside}, follow=True).text
    page = client.get(at("posting"))
    assert re.search("Keep these envelopes back.* Minta Anna", text(page))
    client.post(at("posting"), {"awards": re.findall(r'"awards" value="([^"]+)"', markup(page))})
    assert (cards(anna)["level-1"], cards(mate)) == ("packed", {"level-1": "posted"})

    assert not holding.parcels_to_post().exists()
    clear(anna)
    assert holding.parcels_to_post().get().awards.get().pupil == anna.pupil


def test_clubs_next_cards_do_not_join_an_envelope_that_is_kept_back(anna, bence, mate):
    marking.pack_awards(actor=SHELL, awards=list(anna.pupil.awards.all()))
    invent(anna, bence)
    assert pack_all() == 1
    assert Parcel.objects.count() == 2
    assert not holding.to_set_aside().exists()


def test_api_passes_over_a_held_card_in_packing_and_refuses_it_in_posting(
    organiser, anna, bence, mate
):
    caller = Caller(organiser)
    pack_all()
    invent(anna, bence)
    answer = body_of(caller.post("awards/pack/", {"awards": every_id()}))["awards"]
    assert sorted((award["state"], award["on_hold"]) for award in answer) == [
        *[("earned", True)] * 2,
        ("packed", False),
        ("packed", True),
    ]
    assert faults(caller.post("awards/post/", {"awards": every_id()})) == [("refused", None)]
    body_of(caller.post("awards/post/", {"awards": [a["id"] for a in answer if not a["on_hold"]]}))
    assert [award.pupil for award in Award.objects.posted()] == [mate.pupil]


def test_cards_of_a_stored_season_are_checked_before_the_chore_has_run(
    desk, season, anna, bence, mate
):
    def as_after_the_upgrade():
        Suspicion.objects.all().delete()
        UnscreenedSeason.objects.get_or_create(season=season)

    pack_all()
    invent(anna, bence)
    as_after_the_upgrade()
    assert "is still searching this season" in text(desk.get(at("review")))
    assert pack_all() == 0
    as_after_the_upgrade()
    with pytest.raises(Refusal):
        marking.post_awards(actor=SHELL, awards=list(Award.objects.all()))
    assert "Set these cards aside" in desk.post(at("posting"), {"awards": every_id()}).text


def test_teammates_lose_only_the_cards_that_the_team_won(season, bence):
    cheat, honest, *_ = members(make_team(season))
    rival = members(make_team(season))[0]
    invent(cheat, bence)
    record(honest, bence, wins=4)
    record(rival, bence, wins=4)
    final = Event.objects.create(season=season, name="Döntő", played_on=DAY, format="free")
    for key, for_teams in ("prize-team", True), ("prize-own", False):
        final.prizes.create(key=key, card=key, for_teams=for_teams, first_place=1, last_place=1)
        honest.pupil.awards.create(season=season, key=key, kind="master", card=key)
    closing.close_season(actor=SHELL, season=season)
    placing = season.award_rules.get(basis="team_place").key
    assert placing in cards(rival)
    assert {each for each in held() if each[0] != cheat.pupil_id} == {
        (honest.pupil_id, placing),
        (honest.pupil_id, "prize-team"),
    }


def test_last_seasons_suspicion_holds_the_level_card_that_its_points_lead_to(season, anna, bence):
    invent(anna, bence, wins=8, losses=8, a_day=16)
    again, rival = next_year(anna, bence)
    record(again, rival, wins=2, on=DAY + timedelta(365))
    assert Award.objects.on_hold().get(season=again.season).key == "level-2"


def test_clubs_suspicion_holds_its_pupils_cards_even_after_a_move(season, anna, bence):
    mate = make_individual(season, club=anna.club)
    record(bence, anna, wins=4)
    for week in range(4):
        record_day(anna, mate, 9, on=DAY + timedelta(weeks=week))
    transfer(mate.pupil, ClubFactory())
    assert {pupil for pupil, _key in held()} == {anna.pupil_id, mate.pupil_id}
    clear(anna.club)
    assert held() == set()

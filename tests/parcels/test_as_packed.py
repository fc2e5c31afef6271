"""A parcel stays what it was when it was packed, whatever happens to its club and pupils."""

import pytest

from tests.factories import (
    ClubFactory,
    SchoolFactory,
    edit_rules,
    make_individual,
    record,
    send,
    transfer,
)
from tests.pages import at, text
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import founding
from vuk_league.league.models import Award, Parcel
from vuk_league.league.parcels import marking
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools.merging import merge_schools

OLD, NEW = "7600 Mintafalva, Iskola utca 1.", "7600 Mintafalva, Új utca 2."


@pytest.fixture
def earn(season, bence):
    def earn(club, name=None):
        player = make_individual(season, name, club=club)
        record(player, bence, wins=4)
        return player

    return earn


def pack(*players):
    awards = list(Award.objects.filter(pupil__players__in=players))
    marking.pack_awards(actor=SHELL, awards=awards)
    return awards


def readdress(club, address=NEW, **fields):
    vars(club).update(fields, address=address)
    club.save()


def test_posted_parcel_keeps_its_school_and_address(desk, club, earn):
    player, school = earn(club), club.school.name
    send(player)
    transfer(player.pupil, ClubFactory(address="9700 Másfalva"))
    readdress(club)
    merge_schools(actor=SHELL, keep=SchoolFactory(), duplicate=club.school)
    slip = desk.post(at("slips"), {"tab": "posted", "awards": player.pupil.awards.get().public_id})
    for page in text(desk.get(at("posted"))), text(slip):
        assert school in page
        assert OLD in page
    assert "Másolat." in text(slip)
    assert not Parcel.objects.to_readdress().exists()


def test_club_that_was_sent_a_parcel_is_not_deleted(club, earn):
    player = earn(club)
    send(player)
    transfer(player.pupil, ClubFactory())
    with pytest.raises(Refusal, match="cannot be deleted"):
        founding.delete_club(actor=SHELL, club=club)


def test_card_of_a_pupil_who_moved_holds_its_parcel_and_then_follows_her(desk, club, earn):
    mover, stayer, new_club = earn(club), earn(club), ClubFactory()
    awards = pack(mover, stayer)
    transfer(mover.pupil, new_club)
    assert Parcel.objects.get().club == club
    assert "1 packed card belongs to a pupil who has moved" in text(desk.get("/desk/"))
    with pytest.raises(Refusal, match="pupil who has moved"):
        marking.post_awards(actor=SHELL, awards=awards)
    marking.unpack_awards(actor=SHELL, awards=Award.objects.to_repack())
    assert marking.post_awards(actor=SHELL, awards=awards) == 1
    pack(mover)
    assert Parcel.objects.to_post().get().club == new_club


def test_address_changed_after_packing_holds_the_parcel_until_it_has_a_new_slip(desk, club, earn):
    awards = pack(earn(club))
    readdress(club)
    assert "1 packed parcel needs a new address" in text(desk.get("/desk/"))
    with pytest.raises(Refusal, match="has changed since the packing"):
        marking.post_awards(actor=SHELL, awards=awards)
    assert NEW in text(desk.post(at("readdress"), {"parcel": Parcel.objects.get().public_id}))
    marking.post_awards(actor=SHELL, awards=awards)
    assert Parcel.objects.posted().get().address == NEW
    stale = desk.post(at("readdress"), {"parcel": Parcel.objects.get().public_id}, follow=True)
    assert "posted or unpacked this parcel meanwhile" in stale.text


def test_parcel_that_had_gone_keeps_the_old_address_and_takes_a_tracking_number(desk, club, earn):
    (award,) = pack(earn(club))
    readdress(club)
    assert 'name="tracking"' in desk.get(at("posting")).text
    desk.post(at("post_anyway"), {"awards": award.public_id, "tracking": "RL1"})
    assert Parcel.objects.posted().values_list("address", "tracking").get() == (OLD, "RL1")


def test_card_added_after_the_packer_looked_stays_behind_in_a_parcel_of_its_own(club, earn):
    seen, later = pack(earn(club)), pack(earn(club))
    assert Parcel.objects.count() == 1
    marking.post_awards(actor=SHELL, awards=seen)
    assert list(Parcel.objects.posted().get().awards.all()) == seen
    assert list(Parcel.objects.to_post().get().awards.all()) == later


def test_undone_posting_and_packing_leave_no_parcel_and_the_cards_new_name(season, club, earn):
    awards = pack(earn(club))
    marking.post_awards(actor=SHELL, awards=awards, tracking="RL1")
    edit_rules(season, level_1={"card": "Róka", "is_same_card": True})
    marking.unpost_awards(actor=SHELL, awards=awards)
    assert Parcel.objects.to_post().get().tracking == ""
    marking.unpack_awards(actor=SHELL, awards=awards)
    assert not Parcel.objects.exists()
    assert Award.objects.to_pack().get().card == "Róka"


def test_merged_pupils_parcels_stay_whole_and_only_one_card_goes(desk, club, earn):
    keep, double = earn(club, "Minta Anna"), earn(ClubFactory(), "Minta Ana")
    pack(keep, double)
    merge_pupils(actor=SHELL, keep=keep.pupil, duplicate=double.pupil)
    assert {award.parcel.club for award in Award.objects.all()} == {club, double.club}
    assert f"Minta Anna · {double.club} A second copy" in text(desk.get(at("posting")))
    gone = {"awards": Award.objects.to_unpack().get().public_id}
    desk.post(at("post_anyway"), gone)
    assert keep.pupil.awards.get().state == "posted"
    assert Award.objects.to_unpack().get().parcel.club == club


def test_erasure_reaches_the_address_of_a_parcel_to_a_former_club(club, earn):
    readdress(club, f"Minta Anna\n{OLD}", recipient="Minta Anna részére")
    player = earn(club, "Minta Anna")
    send(player)
    transfer(player.pupil, ClubFactory())
    erase_pupils(actor=SHELL, pupils=[player.pupil])
    assert Parcel.objects.values_list("recipient", "address").get() == ("…", OLD)

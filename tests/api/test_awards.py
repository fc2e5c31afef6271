from tests.api.calling import body_of, faults
from tests.factories import ClubFactory, make_individual, play, retype, transfer
from vuk_league.league.models import Award, Job


def mark(caller, step, award, **more):
    return caller.post(f"awards/{step}/", {"awards": [award.public_id]} | more)


def states(caller):
    return [state for state in Award.State.values if caller.results("awards/", state=state)]


def test_card_goes_from_earned_to_posted(as_organiser, as_teacher, league):
    assert states(as_teacher) == ["earned"]
    mark(as_organiser, "pack", league.award)
    assert states(as_teacher) == ["packed"]
    (posted,) = body_of(mark(as_organiser, "post", league.award, tracking="RL123"))["awards"]
    assert (posted["state"], posted["tracking"]) == ("posted", "RL123")
    assert as_teacher.results("awards/", state="posted", kind="level") == [posted]
    assert Job.objects.filter(kind="mail").count() == 1


def test_card_that_is_not_packed_is_not_posted(as_organiser, league):
    assert body_of(mark(as_organiser, "post", league.award))["awards"][0]["state"] == "earned"


def test_withdrawn_card_stops_its_parcel_until_it_is_taken_out(
    as_organiser, as_teacher, league, season, club
):
    winner = make_individual(season, club=club)
    for _ in range(4):
        play(winner, league.rival)
    withdrawn = winner.pupil.awards.get()
    for award in league.award, withdrawn:
        mark(as_organiser, "pack", award)
    retype(winner.booklets.get(), [])
    assert (states(as_organiser), states(as_teacher)) == (["packed", "withdrawn"], ["packed"])
    assert faults(mark(as_organiser, "post", league.award)) == [("refused", None)]
    mark(as_organiser, "unpack", withdrawn)
    assert body_of(mark(as_organiser, "post", league.award))["awards"][0]["state"] == "posted"


def test_award_names_the_club_that_it_was_packed_for(as_organiser, league, club):
    mark(as_organiser, "pack", league.award)
    transfer(league.anna.pupil, ClubFactory())
    (packed,) = as_organiser.results("awards/", club=club.public_id)
    assert (packed["club"], packed["address_changed"]) == (club.public_id, True)
    (posted,) = body_of(mark(as_organiser, "post", league.award))["awards"]
    assert (posted["club"], posted["state"]) == (club.public_id, "posted")

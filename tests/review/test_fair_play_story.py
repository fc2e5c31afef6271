"""An eighth-grader's booklet of invented wins, from typing it in to the parcel."""

import pytest

from tests.api.calling import Caller, body_of, rows_of, written_row
from tests.factories import ClubFactory, SchoolFactory, make_individual, make_team, members, play
from tests.pages import at, confirm, text, url
from vuk_league.league.models import Award, Division
from vuk_league.league.standings import tables


def leader(season):
    return tables.table(season, Division.INDIVIDUALS).first().player


@pytest.mark.thorough
def test_cheat_is_listed_at_once_gets_no_card_and_cannot_come_back_by_himself(
    client, desk, season, organiser, teacher, club, anna, bence
):
    cheat = make_individual(season, "Csaló Csaba", club=club)
    far_away = ClubFactory(school=SchoolFactory(county="zala"))
    children = members(make_team(season, club=far_away, class_label="3.a"))
    for _ in range(4):
        play(anna, bence)
    api = Caller(organiser)
    rows = [written_row(children[n % 4], number=n + 1) for n in range(40)]
    body_of(api.put(rows_of(cheat), {"version": 0, "rows": rows, "finished": True}))

    assert leader(season) == cheat
    assert "1 suspicious player or club to look at" in text(desk.get("/desk/"))
    case = text(desk.get(at("review")))
    for words in "40 games on one day", "no witness confirms", "another county", "Disqualify":
        assert words in case
    assert "Csaló Csaba" in text(desk.get(at("close"))).split("Still open")[0]

    his = list(cheat.pupil.awards.values_list("public_id", flat=True))
    assert len(his) == 4
    assert "Csaló Csaba" not in desk.get(at("packing")).text
    desk.post(at("pack"), {"awards": his})
    api.post("awards/pack/", {"awards": his})
    api.post("awards/post/", {"awards": his})
    assert not cheat.pupil.awards.exclude(packed_at=None).exists()

    desk.post(url("club:withdraw_player", club, cheat.pupil, season))
    assert Award.objects.on_hold().count() == 4
    client.force_login(teacher)
    page = client.post(url("club:reinstate_player", club, cheat.pupil, season), follow=True)
    assert "only an organiser can undo it" in page.text

    client.force_login(organiser)
    confirm(desk, at("disqualify", cheat.public_id), {"reason": "The games were invented."})
    assert "Nothing to review" in desk.get(at("review")).text
    desk.post(at("close"))
    assert leader(season) == anna
    assert not cheat.pupil.awards.granted().exists()
    assert anna.pupil.awards.to_pack().count() == 2

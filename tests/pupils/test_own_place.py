"""What a child's own page says of their place and their scores."""

from tests.factories import make_individual, make_team, members, play, write
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Opponent
from vuk_league.league.privacy.consent import record_consent


def own(client, player):
    return client.get(url("own:home", player.pupil.token))


def test_shared_place_and_ties_are_explained(client, season, anna, bence):
    cili, rival = make_individual(season), make_individual(season)
    for player, land in ((anna, 40), (bence, 40), (cili, 30)):
        play(player, rival, land, 50 - land)
    first, third = text(own(client, anna)), text(own(client, cili))
    assert "1. your rank, shared" in first
    assert "The place below has as many points, but gained less land." in first
    assert "3. your rank The place above has as many points, but gained more land." in third


def test_link_leads_to_her_line_under_either_name(client, anna):
    for _ in range(2):
        line = anna.season.lines.get(division="individuals")
        assert f"/individuals/?me={line.key}#me" in own(client, anna).text
        record_consent(actor=SHELL, pupils=[anna.pupil])
    assert "and not your alias" in text(own(client, anna))


def test_team_has_no_rank_before_its_first_game(client, season, anna):
    member, mate, *_ = members(make_team(season))
    assert "your team’s rank" not in text(own(client, member))
    play(mate, anna)
    assert "1. your team’s rank" in text(own(client, member))


def test_score_says_whose_land_is_which(client, season, anna, bence):
    cili = make_individual(season)
    write(anna, [Opponent(bence.pupil.code, 26), Opponent(cili.pupil.code, 47)], 2)
    page = text(own(client, anna)).replace("&nbsp;", " ")
    assert "You: 2 km²" in page
    assert f"{bence.pupil.code} (26 km²), {cili.pupil.code} (47 km²)" in page

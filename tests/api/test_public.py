import json
from decimal import Decimal

import pytest

from tests.api.calling import LOG, OPENING, body_of, faults
from tests.factories import ClubFactory, SchoolFactory, make_individual, play
from vuk_league.hungarian.text import fold
from vuk_league.league.access import SHELL
from vuk_league.league.models import CatalogueCard, GameLog, Player, Season
from vuk_league.league.privacy.consent import record_consent, withdraw_consent

SEASON = "seasons/2026-27"


def test_season_tells_its_dates_scoring_and_awards(visitor, season):
    (listed,) = visitor.results("seasons/")
    assert listed == visitor.read(f"{SEASON}/")
    assert (listed["id"], listed["starts_on"], listed["is_current"]) == (
        "2026-27",
        "2026-09-01",
        True,
    )
    assert listed["scoring"]["win_points"] == "3.00"
    assert listed["return_deadlines"] == [str(it.due_on) for it in season.deadlines.all()]
    assert [r["threshold"] for r in listed["award_rules"] if r["kind"] == "level"][:2] == [10, 30]


def test_table_names_a_pupil_with_consent_and_gives_the_others_alias_alone(visitor, league, club):
    anna, rival = visitor.results(f"{SEASON}/tables/individuals/")
    assert (anna["name"], anna["school"]["id"], anna["grade"]) == (
        "Nyílt Anna",
        club.school.public_id,
        8,
    )
    assert anna["totals"] == {
        "points": "13.00",
        "games": 5,
        "wins": 4,
        "land_gained": 99,
        "opponents": 2,
    }
    assert (rival["name"], rival["is_alias"]) == (league.rival.pupil.alias, True)
    assert (rival["county"], rival["school"], rival["grade"]) == ("baranya", None, None)


def test_points_stay_exact(visitor, season):
    Season.objects.update(points_per_km2=Decimal("0.07"), win_points=Decimal("0.1"), loss_points=0)
    one, other = make_individual(season), make_individual(season)
    for _ in range(3):
        play(one, other, 29, 21)
    assert visitor.results(f"{SEASON}/tables/individuals/")[0]["totals"]["points"] == "6.39"


def test_tie_says_what_decided_it(visitor, season):
    one, other, loser = (make_individual(season) for _ in range(3))
    play(one, loser, 50, 0)
    play(other, loser, 30, 20)
    first = visitor.results(f"{SEASON}/tables/individuals/")[0]
    assert first["place"] == {"rank": 1, "is_shared": False, "decided_by": "land_gained"}


def test_filtered_line_keeps_its_rank(visitor, season):
    pest = make_individual(season, "Szűcs Örsi", club=ClubFactory(school__county="pest"))
    record_consent(actor=SHELL, pupils=[pest.pupil])
    play(make_individual(season), pest)
    school = pest.club.school.public_id
    for query in {"county": "pest"}, {"grade": 8}, {"search": "orsi szucs"}, {"school": school}:
        (line,) = visitor.results(f"{SEASON}/tables/individuals/", **query)
        assert (line["name"], line["place"]["rank"]) == ("Szűcs Örsi", 2)


def test_no_filter_or_id_ties_an_alias_to_a_child(visitor, league):
    table, school = f"{SEASON}/tables/individuals/", league.rival.club.school.public_id
    for query in {"search": "Titkos"}, {"school": school}, {"search": league.rival.pupil.code}:
        assert visitor.results(table, **query) == []
    alias = visitor.results(table)[1]["id"]
    assert visitor.read(f"{SEASON}/players/{alias}/")["totals"]["games"] == 4
    for path in (
        f"players/{alias}/games/",
        f"players/{league.rival.public_id}/",
        f"players/{league.csenge.public_id}/",
        f"players/{fold(league.csenge.pupil.alias).replace(' ', '-')}/",
        f"schools/{school}/",
    ):
        assert visitor.get(f"{SEASON}/{path}").status_code == 404


def everything_public(caller):
    replies = []
    for table, kind in ("teams", "teams"), ("individuals", "players"), ("schools", "schools"):
        replies.append(lines := caller.results(f"{SEASON}/tables/{table}/"))
        for line in lines:
            page = f"{SEASON}/{kind}/{line['id']}/"
            replies += [caller.read(page), caller.get(f"{page}games/").json()]
    return json.dumps(replies, ensure_ascii=False)


@pytest.mark.parametrize("who", ["visitor", "as_organiser"])
def test_public_replies_hold_no_name_without_consent_whoever_asks(request, who, league):
    told = everything_public(request.getfixturevalue(who))
    assert "Nyílt Anna" in told
    assert "Nyílt Bence" in told
    assert "Titkos" not in told
    assert league.csenge.pupil.alias not in told
    assert not any(str(player.pupil.code) in told for player in Player.objects.all())


def test_withdrawn_consent_takes_the_name_away_at_once(visitor, league):
    withdraw_consent(actor=SHELL, pupils=[league.anna.pupil, league.bence.pupil])
    assert "Nyílt" not in everything_public(visitor)


def test_team_names_its_members_with_consent_and_counts_the_rest(visitor, league):
    team = visitor.read(f"{SEASON}/teams/{league.team.public_id}/")
    assert [(it["name"], it["points"]) for it in team["members"]] == [("Nyílt Bence", "4.00")]
    assert (team["unnamed_members"], team["totals"]["points"]) == (3, "7.00")
    assert team["progress"] == [{"day": "2026-10-01", "points": "7.00"}]


def test_player_has_games_and_cards(visitor, league):
    page = f"{SEASON}/players/{league.anna.public_id}/"
    anna = visitor.read(page)
    assert (anna["county"], [card["kind"] for card in anna["cards"]]) == ("baranya", ["level"])
    latest, earlier, *_ = visitor.results(f"{page}games/")
    assert latest["opponents"] == [
        {"id": league.bence.public_id, "name": "Nyílt Bence", "land": 26}
    ]
    assert (earlier["opponents"], earlier["unnamed_opponents"]) == ([], 1)
    bence = visitor.read(f"{SEASON}/players/{league.bence.public_id}/")
    assert (bence["place"], bence["teams"][0]["name"]) == (None, "Sasok")


def test_school_without_a_county_has_null(visitor, season):
    player = make_individual(season, club=ClubFactory(school=SchoolFactory(county="")))
    record_consent(actor=SHELL, pupils=[player.pupil])
    assert visitor.read(f"{SEASON}/schools/{player.club.school.public_id}/")["county"] is None
    assert visitor.read(f"{SEASON}/players/{player.public_id}/")["county"] is None


def test_pages_lead_through_the_whole_table(visitor, season):
    aliases = {make_individual(season).pupil.alias for _ in range(5)}
    page = visitor.read(f"{SEASON}/tables/individuals/", page_size=2)
    seen = [line["name"] for line in page["results"]]
    while page["next"]:
        page = visitor.client.get(page["next"]).json()
        seen += [line["name"] for line in page["results"]]
    assert (page["count"], sorted(seen)) == (5, sorted(aliases))


def test_wrong_filter_is_named(visitor, season):
    reply = visitor.get(f"{SEASON}/tables/teams/", county="narnia", grade="x")
    assert faults(reply, 400) == [("invalid_choice", "county"), ("invalid", "grade")]


def test_other_sites_may_fetch_what_is_public_and_nothing_else(visitor, as_teacher):
    assert visitor.get("seasons/")["Access-Control-Allow-Origin"] == "*"
    private = as_teacher.get("clubs/")
    assert "Access-Control-Allow-Origin" not in private
    assert "no-store" in private["Cache-Control"]


def test_cards_are_the_rulebooks_and_the_organisers(visitor):
    CatalogueCard.objects.create(name="Próbamókus", number=901, phrases="állat", is_invented=True)
    assert visitor.results("cards/", search="901") == [
        {
            "name": "Próbamókus",
            "number": 901,
            "kind": "animal",
            "phrases": "animal",
            "is_invented": True,
        }
    ]
    assert visitor.results("cards/", search="femlepke")[0]["is_invented"] is False


def test_anybody_may_have_a_log_checked_and_nothing_is_stored(visitor):
    report = body_of(visitor.post("log-checks/", {"text": LOG}))
    assert (report["verdict"], report["winners"]) == ("valid", ["András"])
    assert [player["land"] for player in report["players"]] == [24, 26]
    assert not GameLog.objects.exists()


def test_report_gives_the_line_of_a_fault_in_the_callers_language(visitor):
    broken = {"text": "\n" + OPENING + "3. Bea: Ap 99\n"}
    english, hungarian = (
        body_of(visitor.post("log-checks/", broken, headers={"Accept-Language": language}))
        for language in ("en", "hu")
    )
    assert english["verdict"] == "invalid"
    assert english["findings"][-1]["line"] == hungarian["findings"][-1]["line"] == 7
    assert english["findings"][-1]["message"] != hungarian["findings"][-1]["message"]

import pytest

from tests.events.tournaments import finish, make_tournament, pair
from tests.factories import ClubFactory, make_individual, make_team, members, name_unchecked
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Team
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.public.events import event_profile


def field(season, *clubs, labels=("7.a", "8.a")):
    return [
        make_individual(season, club=club, class_label=labels[number % len(labels)])
        for number, club in enumerate(clubs)
    ]


def played(season, players, club=None):
    event = make_tournament(season, club, [player.pupil.code for player in players])
    finish(pair(event))
    return event


def shown_aliases(client, season, players):
    page = client.get(url("public:event", season, played(season, players))).text
    return [player for player in players if f">{player.pupil.alias}<" in page]


def test_names_need_consent_and_aliases_sit_at_no_table(client, season):
    named, *others = players = field(season, *ClubFactory.create_batch(4))
    record_consent(actor=SHELL, pupils=[named.pupil])
    event = played(season, players)
    standings, rounds = client.get(url("public:event", season, event)).text.split("<details")

    assert named.pupil.name in standings
    assert named.pupil.name in rounds
    assert named.pupil.alias not in standings + rounds
    for player in others:
        assert player.pupil.alias in standings
        assert player.pupil.alias not in rounds
        for secret in (player.pupil.name, player.pupil.code, player.club.school.name):
            assert str(secret) not in standings + rounds
    assert event.name in client.get(url("public:events", season)).text


@pytest.mark.parametrize("schools", ["aa", "aabb", "aaabc"])
def test_event_of_few_schools_or_mostly_one_shows_no_alias(client, season, schools):
    clubs = {letter: ClubFactory() for letter in schools}
    assert shown_aliases(client, season, field(season, *map(clubs.get, schools))) == []


def test_event_of_one_grade_shows_no_alias(client, season):
    players = field(season, *ClubFactory.create_batch(3), labels=["8.a"])
    assert shown_aliases(client, season, players) == []


def test_alias_is_left_out_where_its_county_and_a_schoolmate_give_its_school(client, season):
    alone = ClubFactory(school__county="zala")
    named, _schoolmate, *others = players = field(
        season, alone, alone, *ClubFactory.create_batch(2)
    )
    record_consent(actor=SHELL, pupils=[named.pupil])
    assert shown_aliases(client, season, players) == others


def test_approved_teams_stand_under_their_public_names_and_without_aliases(client, season):
    teams = [name_unchecked(make_team(season), "Titkos Tibi"), make_team(season, "Sasok")]
    Team.objects.filter(pk=teams[0].pk).update(neutral_name="Csapat")
    teams.append(make_team(season, "Várakozók", approved=False))
    players = [player for team in teams for player in members(team)[:2]]
    individuals = field(season, *ClubFactory.create_batch(3))

    assert shown_aliases(client, season, players + individuals) == individuals
    profile = event_profile(season, season.events.get().public_id)
    assert {line.name for line in profile.teams} == {"Csapat", "Sasok"}


def test_drafts_and_clubs_events_are_not_public(client, season, club, anna, bence):
    codes = [anna.pupil.code, bence.pupil.code]
    clubs_own = played(season, field(season, club, club), club)
    unbegun = make_tournament(season, None, codes)
    pair(unbegun, draft=True)
    for event in (clubs_own, unbegun):
        assert client.get(url("public:event", season, event)).status_code == 404
        assert event.public_id not in client.get(url("public:events", season)).text

    begun = played(season, [anna, bence])
    pair(begun, draft=True)
    assert len(event_profile(season, begun.public_id).rounds) == 1

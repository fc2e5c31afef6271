import pytest

from tests.events.tournaments import make_tournament, seat
from tests.factories import edit_rules, give_result, make_individual, make_team, members, send
from tests.pages import text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.events import prize_awards, prizes, rounds
from vuk_league.league.models import Award
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.league.seasons.closing import close_season
from vuk_league.league.standings.derivation import rebuild
from vuk_league.results.entitlements import Basis


@pytest.fixture
def final(season, anna, bela):
    """Anna has beaten Béla, and the winner is owed a card."""
    codes = [anna.pupil.code, bela.pupil.code]
    event = make_tournament(season, None, codes)
    give_result(seat(event, codes).tables.get(), 30, 20)
    add(event, "Arany hiúz", 1)
    prizes.give_prizes(actor=SHELL, event=event)
    return event


def add(event, card, first, last=None, **options):
    return prizes.add_prize(
        actor=SHELL, event=event, card=card, first_place=first, last_place=last, **options
    )


def won(event):
    return sorted((a.pupil.name, a.card, a.state) for a in prize_awards.awards_of(event))


def test_prize_is_owed_once_and_outlives_the_derivation(final, season):
    prizes.give_prizes(actor=SHELL, event=final)
    add(final, "arany hiuz", 1)
    rebuild(season)
    close_season(actor=SHELL, season=season)
    assert won(final) == [("Minta Anna", "Arany hiúz", "earned")]


def test_prize_follows_a_corrected_result(final, anna):
    send(anna)
    give_result(final.tables.get(), 20, 30)
    assert Award.objects.posted_without_ground().get().pupil == anna.pupil
    assert Award.objects.to_pack().get().pupil.name == "Minta Béla"

    give_result(final.tables.get(), 30, 20)
    assert [state for _name, _card, state in won(final)] == ["posted", "withdrawn"]


def test_shared_place_shares_the_prize_and_no_game_earns_none(final):
    give_result(final.tables.get(), 25, 25)
    assert Award.objects.to_pack().count() == 2
    rounds.undo_round(actor=SHELL, round=final.rounds.get(), results=1)
    assert not Award.objects.owed().exists()


def test_posted_card_is_not_owed_again_under_a_mended_name_or_when_added_again(final, anna):
    send(anna)
    prizes.remove_prize(actor=SHELL, prize=final.prizes.get())
    prize = add(final, "Arany hiúz", 1, 2)
    prizes.give_prizes(actor=SHELL, event=final)
    prizes.rename_prize(actor=SHELL, prize=prize, card="Aranyhiúz")
    assert won(final) == [
        ("Minta Anna", "Arany hiúz", "posted"),
        ("Minta Béla", "Aranyhiúz", "earned"),
    ]


def test_seasons_rule_of_the_same_name_is_another_card(final, season, anna):
    send(anna)
    edit_rules(season, WantedRule(Basis.SEASON_GAMES, 1, "Arany hiúz"))
    assert sorted(a.state for a in anna.pupil.awards.all()) == ["earned", "posted"]


def test_prize_goes_to_the_merged_pupil(final, season, anna):
    keep = make_individual(season, "Minta Anna Mária", club=anna.club)
    merge_pupils(actor=SHELL, keep=keep.pupil, duplicate=anna.pupil)
    prizes.give_prizes(actor=SHELL, event=final)
    assert won(final) == [("Minta Anna Mária", "Arany hiúz", "earned")]


def test_teams_prize_is_for_the_members_who_played(desk, season):
    winners, losers = ([p.pupil for p in members(make_team(season))] for _ in range(2))
    event = make_tournament(season, None, [pupil.code for pupil in winners + losers])
    round = seat(event, *([winners[n].code, losers[n].code] for n in range(3)))
    page = url("tournament:prizes", event)
    desk.post(page, {"card": "Kupa", "first_place": 1, "for_teams": "on"})
    assert "once every game has its result" in text(desk.post(page, {"do": "give"}, follow=True))
    for table in round.tables.all():
        give_result(table, 30, 20)
    assert not Award.objects.exists()

    desk.post(page, {"do": "give"})
    assert {award.pupil for award in Award.objects.to_pack()} == set(winners[:3])
    desk.post(page, {"do": "take_back"})
    assert not Award.objects.owed().exists()


def test_teams_prize_catches_up_with_a_changed_line_up(season, run_jobs):
    winners, losers = (members(make_team(season))[:2] for _ in range(2))
    tables = [
        [one.pupil.code, other.pupil.code] for one, other in zip(winners, losers, strict=True)
    ]
    event = make_tournament(season, None, [code for table in tables for code in table])
    for table, land in zip(seat(event, *tables).tables.all(), (40, 20), strict=True):
        give_result(table, land, 50 - land)
    add(event, "Kupa", 1, for_teams=True)
    prizes.give_prizes(actor=SHELL, event=event)
    assert {a.pupil for a in Award.objects.owed()} == {player.pupil for player in winners}

    admissions.withdraw_player(actor=SHELL, player=winners[0], on=event.played_on)
    jobs.enqueue("prizes", {})
    run_jobs()
    assert {a.pupil for a in Award.objects.owed()} == {player.pupil for player in losers}


def test_clubs_tournament_has_no_prizes(season, club):
    with pytest.raises(Refusal, match="organiser's own"):
        add(make_tournament(season, club, []), "Kupa", 1)

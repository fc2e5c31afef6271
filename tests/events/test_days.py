from datetime import date
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from tests.events.club_days import TODAY, add, duel_of, points
from tests.factories import DAY, ClubFactory, UserFactory, make_individual, transfer
from tests.pages import text, url
from tests.printing.reading import page_texts
from vuk_league.league.access import SHELL
from vuk_league.league.events import days, overview, recording
from vuk_league.league.models import JobFile, Row
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import approval
from vuk_league.results.games import Seat


def sent(one, other, **changes):
    fields = {"key": uuid4().hex, "day": TODAY, "land_0": 32, "land_1": 18}
    return fields | {"player_0": one.pupil.code, "player_1": other.pupil.code} | changes


def test_game_sent_twice_counts_once_even_after_a_correction_or_removal(anna, bela):
    table = add(anna, bela, key=(key := uuid4()))
    days.correct_game(actor=SHELL, table=table, version=1, day=DAY, seats=duel_of(anna, bela, 5))
    assert (add(anna, bela, key=key), points(anna, bela)) == (table, [1, 3])
    recording.remove_result(actor=SHELL, table=table, version=2)
    assert (add(anna, bela, key=key), points(anna, bela)) == (table, [0, 0])


def test_correction_can_change_a_player_and_leaves_no_trace_of_the_wrong_one(
    season, club, anna, bela
):
    table, third = add(anna, bela), make_individual(season, club=club)
    days.correct_game(actor=SHELL, table=table, version=1, day=TODAY, seats=duel_of(anna, third))
    assert points(anna, bela, third) == [3, 0, 1]
    assert not bela.pupil.participations.exists()
    with pytest.raises(recording.StaleTable):
        days.correct_game(actor=SHELL, table=table, version=1, day=DAY, seats=duel_of(anna, bela))


def test_moved_day_joins_the_other_days_games(season, club, anna, bela):
    add(anna, bela, day=DAY)
    days.move_day(actor=SHELL, event=add(anna, bela, 10).event, day=DAY)
    assert set(Row.objects.values_list("played_on", "number")) == {(DAY, 1), (DAY, 2)}
    assert [(e.played_on, e.games) for e in overview.events_in(club, season)] == [(DAY, 2)]
    assert points(anna, bela) == [4, 4]


def test_game_of_a_pupil_who_awaits_approval_counts_once_it_comes(season, club, anna):
    late = make_individual(season, club=club, approved=False)
    add(anna, late)
    assert points(anna) == [0]
    approval.approve(actor=SHELL, players=[late])
    assert points(anna, late) == [3, 1]


def test_only_the_clubs_own_players_and_days_gone_by_can_be_recorded(season, club, anna, bela):
    with pytest.raises(PermissionDenied):
        add(anna, bela, actor=UserFactory())
    for seats, day, message in [
        (duel_of(anna, make_individual(season)), TODAY, "not one of the club's players"),
        (duel_of(anna, anna), TODAY, "stands twice"),
        (duel_of(anna, bela)[:1], TODAY, "two to six"),
        ([Seat(p.pupil.code, 0) for p in (anna, bela)], TODAY, "Nobody would win"),
        (duel_of(anna, bela), date(2026, 12, 2), "still to come"),
        (duel_of(anna, bela), date(2025, 12, 1), "no season"),
    ]:
        with pytest.raises(Refusal, match=message):
            days.add_game(actor=SHELL, club=club, day=day, seats=seats, key=uuid4())
    assert not club.events.exists()


def test_phone_hears_what_became_of_a_game(client, teacher, club, anna, bela):
    client.force_login(teacher)
    game = sent(anna, bela)
    for _ in range(2):
        assert client.post(url("club:games", club), game).json() == {"recorded": game["key"]}
    refused = client.post(url("club:games", club), sent(anna, bela, land_1=""))
    assert (refused.status_code, refused.json()) == (
        422,
        {"refusal": "This player's land is missing."},
    )
    assert "32 Minta Anna 18 Minta Béla" in text(client.get(url("club:games", club)))
    assert "+3" in text(client.get(url("own:home", anna.pupil.token)))


def test_teacher_removes_a_game_and_brings_it_back(client, teacher, club, anna, bela):
    client.force_login(teacher)
    page = url("club:game", club, add(anna, bela))
    removed = client.post(page, {"version": 1, "remove": ""}, follow=True)
    assert ("Removed games (1)" in text(removed), points(anna)) == (True, [0])
    stale = client.post(page, sent(anna, bela, version=1), follow=True)
    assert "Somebody else has changed this game" in text(stale)
    client.post(page, sent(anna, bela, version=2))
    assert points(anna) == [3]


def test_pupil_who_has_left_goes_by_code_and_their_game_can_still_be_corrected(
    client, teacher, club, anna, bela
):
    table = add(anna, bela)
    transfer(bela.pupil, ClubFactory())
    client.force_login(teacher)
    for page in url("club:day", club), url("club:game", club, table), url("club:table", club):
        assert "Béla" not in client.get(page).text
    client.post(url("club:game", club, table), sent(anna, bela, version=1, land_1=40))
    assert points(anna, bela) == [1, 3]


def test_club_table_shares_a_rank_and_gives_none_before_the_first_game(season, club, anna, bela):
    third, _idle = (make_individual(season, name, club=club) for name in ("Cili", "Aba"))
    add(anna, bela)
    add(third, bela)
    assert [(rank, p.pupil.name) for rank, p in overview.club_table(club, season)] == [
        (1, "Cili"),
        (1, "Minta Anna"),
        (3, "Minta Béla"),
        (None, "Aba"),
    ]


@pytest.mark.parametrize("page", ["day", "events", "table"])
def test_pages_ask_no_more_for_more_games(
    client,
    teacher,
    club,
    anna,
    bela,
    page,
    django_assert_max_num_queries,
):
    client.force_login(teacher)
    add(anna, bela)
    with django_assert_max_num_queries(40) as few:
        client.get(url(f"club:{page}", club))
    count = len(few)
    add(anna, bela, 1)
    add(anna, bela, 2, day=DAY)
    with django_assert_max_num_queries(count):
        client.get(url(f"club:{page}", club))


@pytest.mark.thorough
def test_day_sheet_has_the_games_and_the_club_table(client, teacher, club, anna, bela, run_jobs):
    add(anna, bela)
    client.force_login(teacher)
    client.post(url("club:day", club), {"sheet": ""})
    run_jobs()
    file = JobFile.objects.get()
    front, back = (" ".join(page.split()) for page in page_texts(bytes(file.content)))
    assert "1. Minta Anna 32 Minta Béla 18 2." in front
    assert f"1. Minta Anna 8.a {anna.pupil.code} 3 1 1" in back
    assert set(file.pupils.all()) == {anna.pupil, bela.pupil}

"""Recorded games, as the rest of the site meets them."""

from datetime import date

import pytest
from django.utils import translation

from tests.events.club_days import TODAY, add, claim, points
from tests.factories import DAY, ClubFactory, make_individual, write
from tests.pages import at, text, url
from vuk_league.league import exports
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import founding
from vuk_league.league.entry.results_import import import_results
from vuk_league.league.events import acceptance, recording
from vuk_league.league.models import Club, Event, Pupil, Row
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import admissions
from vuk_league.league.seasons import opening
from vuk_league.league.seasons.dates import change_dates
from vuk_league.sheets.reading import read_file


def end_on(season, day):
    season.refresh_from_db()
    change_dates(
        actor=SHELL,
        season=season,
        starts_on=season.starts_on,
        ends_on=day,
        registration_opens_on=season.starts_on,
        registration_closes_on=season.starts_on,
        deadlines=[day],
    )


@pytest.mark.parametrize("language", ["en", "hu"])
def test_export_comes_back_without_copying_a_recorded_game(season, anna, bela, language):
    table = add(anna, bela)
    with translation.override(language):
        file = exports.export(actor=SHELL, season=season, subject="results", file_format="csv")
    report = import_results(actor=SHELL, season=season, table=read_file(file.content))
    assert (report.added, report.warnings, Row.objects.count()) == (0, {}, 2)
    recording.remove_result(actor=SHELL, table=table, version=None)
    report = import_results(actor=SHELL, season=season, table=read_file(file.content))
    assert (len(report.warnings), points(anna)) == (2, [0])


def test_event_goes_with_its_day_to_the_next_season_and_is_never_left_outside(season, anna, bela):
    event = claim(anna, bela).event
    with pytest.raises(Refusal, match="An event would be left in no season"):
        end_on(season, DAY)
    following = opening.start_season(actor=SHELL, name="2027/28")
    Event.objects.update(played_on=date(2027, 8, 20))
    end_on(season, date(2027, 7, 31))
    assert list(following.events.all()) == [event]


def test_day_of_removed_games_holds_no_season_back(season, anna, bela):
    recording.remove_result(actor=SHELL, table=add(anna, bela), version=None)
    end_on(season, DAY)
    assert not Event.objects.exists()


def test_erasure_reaches_events_and_keeps_their_games(client, season, teacher, club, anna, bela):
    add(anna, bela)
    acceptance.override_counting(actor=SHELL, club=club, games_count_at_once=False)
    refused = add(anna, bela, 40, actor=teacher)
    acceptance.refuse_games(actor=SHELL, seen={refused.public_id: 1}, note="Minta Anna was ill.")
    _own, _organisers, strangers = (
        season.events.create(club=host, name="Minta Anna kupa", played_on=DAY, format="swiss")
        for host in (club, None, ClubFactory())
    )
    erase_pupils(actor=teacher, pupils=[anna.pupil])
    assert list(Event.objects.filter(name__contains="Anna")) == [strangers]
    client.force_login(teacher)
    page = text(client.get(url("club:day", club)))
    assert (f"32 {anna.pupil.alias}" in page, "Anna" in page, points(bela)) == (True, False, [1])


def test_registration_is_taken_back_only_without_games_and_then_leaves_nothing(season, club):
    players = [make_individual(season, club=club, approved=False) for _ in range(2)]
    table = add(*players)
    with pytest.raises(Refusal, match="is in a game of"):
        admissions.take_back(actor=SHELL, entry=players[0])
    recording.remove_result(actor=SHELL, table=table, version=None)
    for player in players:
        admissions.take_back(actor=SHELL, entry=player)
    founding.delete_club(actor=SHELL, club=club)
    assert not any(model.objects.exists() for model in (Pupil, Event, Club))


def test_pupils_data_has_their_games_that_do_not_count_too(club, anna, bela):
    claim(anna, bela)
    assert pupil_data(actor=SHELL, pupil=bela.pupil)["events"] == [
        {
            "name": "Club day",
            "played_on": TODAY,
            "host": str(club.school),
            "has_left": False,
            "sits_out": None,
            "byes": [],
            "games": [{"round": None, "state": "claimed", "land": 18, "conceded": False}],
        }
    ]


def test_desk_shows_a_recorded_game_in_review_the_grid_and_the_trail(
    client, organiser, club, anna, bela
):
    table = add(anna, bela)
    row = write(anna, bela, 10, 40, on=TODAY)
    client.force_login(organiser)
    assert "recorded" in text(client.get(at("review")))
    assert "was recorded or imported" in text(client.get(url("desk:booklet", row.booklet.serial)))
    page = client.get(url("desk:row", table.rows.first()))
    assert url("club:game", club, table) in page.text
    assert "Correct this row" not in page.text

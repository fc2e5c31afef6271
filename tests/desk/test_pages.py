import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from tests.factories import (
    earner,
    make_team,
    write,
)
from tests.pages import at, text
from vuk_league.league import mail
from vuk_league.league.access import SHELL
from vuk_league.league.models import Job, League, Season
from vuk_league.league.parcels import marking
from vuk_league.league.seasons import closing, opening
from vuk_league.league.upkeep import health


def every_address(organiser):
    values = {
        "season": "2026-27",
        "organiser": organiser.public_id,
        "subject": "entrants",
        "file_format": "csv",
    }
    _prefix, desk = get_resolver().namespace_dict["desk"]
    shapes = (shapes[0] for shapes, *_rest in desk.reverse_dict.values())
    return sorted({f"/desk/{path % values}" for path, names in shapes if {*names} <= {*values}})


def test_no_page_of_the_desk_opens_to_a_teacher(client, season, teacher, organiser):
    client.force_login(teacher)
    for address in every_address(organiser):
        assert (client.get(address).status_code, client.post(address).status_code) == (403, 403)


@pytest.mark.parametrize("closed", [False, True])
def test_every_page_opens_in_an_empty_season_and_changes_nothing(desk, season, organiser, closed):
    if closed:
        closing.close_season(actor=SHELL, season=season)
    for address in every_address(organiser):
        assert desk.get(address, follow=True).status_code in (200, 405), address
    assert Season.objects.get().is_closed == closed


def test_new_organiser_is_led_through_the_first_steps(desk):
    assert 'value="2026/27"' in desk.get("/desk/").text
    refused = desk.post(reverse("desk:new_season"), {"name": "2026"})
    assert "Write two years in a row" in refused.text
    opened = desk.post(reverse("desk:new_season"), {"name": "2026/27"}, follow=True)
    assert "Give the return address" in opened.text
    details = {"organiser_name": "Minta Kiadó", "return_address": "Erdő utca 5."}
    done = desk.post(reverse("desk:details"), details, follow=True)
    assert "Give the return address" not in done.text
    assert League.get().return_address == "Erdő utca 5."


def test_front_page_lists_the_work_of_every_season(desk, season, bence, clock, organiser):
    anna = earner(season, bence, address="")
    write(bence, anna)
    make_team(season, approved=False)
    clock.move_to(datetime(2027, 9, 10, tzinfo=UTC))
    desk.force_login(organiser)
    assert "Open the 2027/28 season" in text(desk.get("/desk/"))
    opening.start_season(actor=SHELL, name="2027/28")
    page = text(desk.get("/desk/"))
    for task in (
        "1 registration to approve 2026/27",
        "2 booklets to type in 2026/27",
        "1 case to review 2026/27",
        "close it, to grant the cards for placings 2026/27",
    ):
        assert task in page
    assert "Open the" not in page


def test_front_page_says_what_is_wrong_with_the_installation(desk, season, settings):
    settings.MAIL_IS_SET_UP, settings.SITE_URL = False, ""
    troubles = ["Mail is not set up", "has no public address", "are not being picked up"]
    assert all(trouble in desk.get("/desk/").text for trouble in troubles)
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, "https://liga.example.hu"
    health.note_worker_is_up()
    mail.queue_mail(to="a@example.com", subject="Hello", body="Hello")
    assert desk.get("/desk/").context["troubles"] == []
    Job.objects.update(error="535 Wrong password")
    assert re.search("Mail is not going out.*535 Wrong password", text(desk.get("/desk/")))


def test_lists_make_as_many_queries_for_many_rows_as_for_one(desk, season, bence):
    def grow():
        make_team(season)
        for stage in range(3):
            awards = list(earner(season, bence, address="").pupil.awards.all())
            if stage > 0:
                marking.pack_awards(actor=SHELL, awards=awards)
            if stage > 1:
                marking.post_awards(actor=SHELL, awards=awards)

    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert desk.get(address).status_code == 200
        return len(captured)

    addresses = [
        *(at(route) for route in ("packing", "posting", "posted", "cards", "addresses")),
        *(f"{at('tables')}?table={view}" for view in ("teams", "individuals", "unranked")),
        *(at("export", name, "csv") for name in ("entrants", "results", "teams", "awards")),
    ]
    grow()
    few = [queries(address) for address in addresses]
    grow()
    assert [queries(address) for address in addresses] == few

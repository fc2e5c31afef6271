import re
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver, reverse

from tests.factories import ClubFactory, make_individual, make_team, members, play, write
from tests.league.test_awards import record
from vuk_league.engine import RULING_CHOICES
from vuk_league.league import health, mail
from vuk_league.league.access import SHELL
from vuk_league.league.models import Award, Job, League, Season
from vuk_league.league.parcels import marking
from vuk_league.league.seasons import closing, opening
from vuk_league.web.seasons.forms import RulingsForm


@pytest.fixture
def desk(client, organiser, clock):
    client.force_login(organiser)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def rival(season):
    return make_individual(season, "Minta Bence")


def at(route, *args):
    return reverse(f"desk:{route}", args=["2026-27", *args])


def text(response):
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())


def earner(season, rival, name=None, **club):
    player = make_individual(season, name, club=ClubFactory(**club))
    record(player, rival, wins=4)
    return player


def ticks(response):
    return re.findall(r'name="awards" value="([^"]+)"', response.text)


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


def test_front_page_lists_the_work_of_every_season(desk, season, rival, clock, organiser):
    anna = earner(season, rival, address="")
    write(rival, anna)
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


def test_tables_find_anybody_by_name_code_or_school_and_keep_their_rank(desk, season, rival):
    orsi = make_individual(season, "Szűcs Örsi")
    play(rival, orsi)
    team = make_team(season, "<b>Sasok</b>", club=ClubFactory(school__name="Őrségi Iskola"))
    for query in ("orsi szucs", orsi.pupil.code):
        page = desk.get(at("tables"), {"q": query, "table": "teams"})
        assert [(line[0].player, line[1].rank) for line in page.context["lines"]] == [(orsi, 2)]
        assert reverse("desk:player_rows", args=[orsi.public_id]) in page.text
    assert "&lt;b&gt;Sasok" in desk.get(at("tables"), {"q": "orsegi"}).text
    unranked = desk.get(at("tables"), {"table": "unranked"}).context["lines"]
    assert {line[0].player for line in unranked} == set(members(team))


def test_lists_make_as_many_queries_for_many_rows_as_for_one(desk, season, rival):
    def grow():
        make_team(season)
        for stage in range(3):
            awards = list(earner(season, rival, address="").pupil.awards.all())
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


def test_only_the_cards_that_the_packer_saw_are_marked(desk, season, rival):
    anna = earner(season, rival)
    seen = ticks(desk.get(at("packing")))
    record(anna, rival, wins=10)
    slips = desk.post(at("slips"), {"awards": seen})
    assert "2. szintkártya" not in slips.text
    desk.post(at("pack"), {"awards": ticks(slips)})
    assert [award.key for award in Award.objects.to_post()] == ["level-1"]
    assert "Add to its packed parcel" in desk.get(at("packing")).text
    again = desk.post(at("pack"), {"awards": seen}, follow=True)
    assert "1 card had been dealt with meanwhile" in again.text


def test_slip_has_the_address_and_the_pupils_in_the_clubs_language(desk, season, rival):
    earner(season, rival, "Szőke Győző", language="hu")
    slip = text(desk.post(at("slips"), {"awards": ticks(desk.get(at("packing")))}))
    assert re.search("Minta Mária 7600 Mintafalva.* Kártyák a tanulóinak .*Szőke Győző", slip)


def test_cards_of_last_season_and_a_missing_address_are_not_overlooked(desk, season, rival):
    earner(season, rival, "Minta Anna", address="")
    opening.start_season(actor=SHELL, name="2027/28")
    page = text(desk.get(reverse("desk:packing", args=["2027-28"])))
    assert "Minta Anna: 1. szintkártya 2026/27" in page
    assert "No address" in page
    assert "1 card to pack 1 club is owed cards, but has no" in text(desk.get("/desk/"))


def test_refused_posting_names_the_card_and_keeps_the_tracking_numbers(desk, season, rival):
    anna, csaba = earner(season, rival, "Minta Anna"), earner(season, rival)
    marking.pack_awards(actor=SHELL, awards=Award.objects.all())
    form = {"awards": ticks(desk.get(at("posting"))), f"tracking-{csaba.club.public_id}": "RL1"}
    record(anna, rival, wins=1)
    refused = desk.post(at("posting"), form)
    assert re.search("Take these cards out.* 1. szintkártya · Minta Anna", text(refused))
    assert 'value="RL1"' in refused.text
    desk.post(at("unpack"), {"awards": anna.pupil.awards.get().public_id})
    desk.post(at("posting"), form)
    assert Award.objects.exclude(posted_at=None).get().tracking == "RL1"


def test_every_ruling_of_the_engine_can_be_chosen():
    offered = {name: tuple(dict(f.choices)) for name, f in RulingsForm.base_fields.items()}
    assert offered == RULING_CHOICES


def test_scoring_takes_a_decimal_comma_and_is_applied_only_after_the_preview(desk, season, rival):
    earner(season, rival)
    typed = {
        "win_points": "2,25",
        "draw_points": "1",
        "loss_points": "0",
        "points_per_km2": "0",
        "opponent_limit": "10",
    }
    shown = text(desk.post(at("scoring"), typed))
    assert all(part in shown for part in ("Points for a win 3 2.25", "1 withdrawn", "12 → 9"))
    assert 'value="2,25"' in desk.post(at("scoring"), typed | {"step": "edit"}).text
    assert Award.objects.to_pack().exists()
    desk.post(at("scoring"), typed | {"step": "apply"})
    assert not Award.objects.to_pack().exists()


def test_dates_form_takes_several_deadlines_and_keeps_them_when_refused(desk, season):
    typed = {
        "starts_on": "2026-09-01",
        "ends_on": "2027-08-31",
        "registration_opens_on": "2026-09-01",
        "registration_closes_on": "2027-09-30",
        "deadlines": ["2027-06-15", "", "2027-01-31", "2027-01-31"],
    }
    refused = desk.post(at("dates"), typed)
    assert "Registration must end by" in refused.text
    assert 'value="2027-01-31"' in refused.text
    desk.post(at("dates"), typed | {"registration_closes_on": "2027-03-01", "step": "apply"})
    assert [d.due_on for d in season.deadlines.all()] == [date(2027, 1, 31), date(2027, 6, 15)]


def test_faulty_award_rule_is_marked_on_its_own_line(desk, season):
    formset = desk.get(at("award_rules")).context["form"]
    fields = [field for form in (formset.management_form, *formset) for field in form]
    typed = {field.html_name: field.value() for field in fields if field.value() is not None}
    assert "You have not changed anything" in desk.post(at("award_rules"), typed).text
    twin = {"form-9-card": "2. szintkártya", "form-9-basis": "career_points", "form-9-threshold": 5}
    refused = desk.post(at("award_rules"), typed | twin | {"form-0-remove": "on"})
    assert [list(errors) for errors in refused.context["form"].errors] == [[]] * 9 + [["card"]]


def test_closing_shows_the_top_places_and_reopening_what_it_undoes(desk, season, rival):
    anna = earner(season, rival, "Minta Anna")
    write(rival, anna, 0, 50)
    page = text(desk.get(at("close")))
    assert re.search(r"Minta Anna .* 12 25% \(3\)", page)
    assert "The season is not over" in page
    desk.post(at("close"))
    write(rival, anna, on=date(2026, 11, 5))
    assert "1 late row waits" in text(desk.get("/desk/"))
    page = text(desk.get(at("reopen")))
    assert "1 row typed in after the close is let in" in page
    assert "2 cards for placings, not yet packed, are withdrawn" in page
    desk.post(at("reopen"))
    assert not Season.objects.get().is_closed


def test_organiser_is_added_with_a_link_to_hand_over(desk):
    page = desk.post(reverse("desk:organisers"), {"name": "Új Ubul", "email": "u@example.com"})
    assert page.context["link"] in page.text
    assert "no password yet" in page.text


def test_export_is_a_download_named_for_the_season(desk, season):
    response = desk.get(at("export", "results", "xlsx"))
    assert response["Content-Disposition"] == 'attachment; filename="vuk-2026-27-results.xlsx"'
    assert desk.get(at("export", "results", "pdf")).status_code == 404

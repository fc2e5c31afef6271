"""Whichever way a child comes in, the same child is known, and another is not taken for them."""

from datetime import date

import pytest
from django.core.management import CommandError

from tests.factories import DAY, make_individual, make_reserve, make_team, members, register
from tests.pages import url
from vuk_league.league.access import SHELL
from vuk_league.league.models import Pupil, Season
from vuk_league.league.pupils.duplicates import likely_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import lineups, moving_up
from vuk_league.league.registration.class_lists import ListLine
from vuk_league.league.registration.recognition import Entrant
from vuk_league.league.seasons.opening import start_season


@pytest.fixture
def team(season, club):
    return make_team(season, club=club)


@pytest.fixture
def import_roster(command, sheet, club):
    def run(name, class_label, code="", season="2026/27"):
        line = f"{club.school.name};{club.school.settlement};{name};{class_label};{code}"
        path = sheet("iskola;település;név;osztály;kód", line)
        return command("import_roster", path, "--season", season, "--json")[0]

    return run


def substitute(team, entrant):
    leaving = members(team)[0]
    return lineups.substitute(actor=SHELL, team=team, leaving=leaving, joining=entrant, on=DAY)


def test_siblings_code_renames_nobody(season, club, import_roster):
    petra = make_individual(season, "Horváth Petra", club=club).pupil
    with pytest.raises(CommandError, match="belongs to Horváth Petra, not to Horváth Péter"):
        import_roster("Horváth Péter", "8.a", petra.code)
    (peter,) = register(season, club, ListLine("Horváth Péter", "8.a", code=str(petra.code)))
    petra.refresh_from_db()
    assert (petra.name, peter.pupil == petra) == ("Horváth Petra", False)


def test_list_and_roster_know_the_same_returning_pupil(season, club, import_roster):
    listed, imported = (make_individual(season, n, club=club).pupil for n in ("Vas Ede", "Kun Ida"))
    following = start_season(actor=SHELL, name="2027/28")
    assert register(following, club, ListLine("Vas Ede", "9.c"))[0].pupil == listed
    assert import_roster("Kun Ida", "9.c", season="2027/28")["code"] == str(imported.code)


def test_classmates_whose_names_mirror_each_other_are_two_children(season, club, import_roster):
    first = make_individual(season, "Pál Péter", club=club).pupil
    assert import_roster("Péter Pál", "8.a")["code"] != str(first.code)


def test_reserve_typed_as_a_new_substitute_keeps_her_code(team):
    reserve = make_reserve(team, "Szűcs Örsi")
    assert substitute(team, Entrant("szucs orsi", "5/A")) == reserve
    assert list(Pupil.objects.filter(folded="szucs orsi").values_list("name")) == [("Szűcs Örsi",)]


def test_member_of_another_team_is_not_made_again_as_a_substitute(season, club, team):
    other = members(make_team(season, club=club))[0]
    with pytest.raises(Refusal, match="registered for this season already"):
        substitute(team, Entrant(other.pupil.name, "5.a"))


@pytest.mark.parametrize(("is_same", "pupils"), [(True, 5), (False, 6)])
def test_substitute_form_asks_about_an_alike_name(client, teacher, club, team, is_same, pupils):
    reserve = make_reserve(team, "Szűcs Örsi")
    client.force_login(teacher)
    page = url("club:substitute", club, team)
    typed = {
        "leaving": members(team)[0].public_id,
        "name": "Szűcs Örsi Réka",
        "class_label": "5.a",
        "on": DAY,
    }
    asked = client.post(page, typed).context["form"]
    (same, label), (another, _label) = asked.fields["answer"].widget.choices
    assert (label, Pupil.objects.count()) == ("Szűcs Örsi (5.a), 2026/27", 5)
    assert client.post(page, typed | {"answer": same if is_same else another}).status_code == 302
    assert (Pupil.objects.count(), reserve in lineups.members(team)) == (pupils, is_same)


def test_season_that_starts_in_january_is_still_one_class_on(season, club, team):
    Season.objects.update(ends_on=date(2027, 12, 31))
    following = start_season(actor=SHELL, name="2027/28")
    assert following.starts_on == date(2028, 1, 1)
    assert {move.school_class.label for move in moving_up.plan(club, following).moves} == {"6.a"}


def test_duplicates_are_of_one_year_group_whenever_a_season_starts(season, club):
    Season.objects.update(ends_on=date(2027, 12, 31))
    following = start_season(actor=SHELL, name="2027/28")
    make_individual(season, "Vas Ede", club=club, class_label="8.a")
    make_individual(following, "Vas Ede", club=club, class_label="8.a")
    assert len(likely_pupils()) == 1

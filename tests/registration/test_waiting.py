from tests.factories import DAY, make_individual, make_team, members
from tests.pages import at, text, url
from vuk_league.league.access import SHELL
from vuk_league.league.registration import lineups
from vuk_league.league.registration.recognition import Entrant


def test_pending_substitute_is_counted_on_every_page(desk, season, club):
    team = make_team(season, club=club)
    joining = Entrant("Új Ubul", "5.a")
    lineups.substitute(actor=SHELL, team=team, leaving=members(team)[0], joining=joining, on=DAY)
    assert "1 registration to approve" in text(desk.get("/desk/"))
    assert "To decide (1)" in desk.get(at("approvals")).text
    assert desk.get(url("club:overview", club)).context["summary"].players["pending"] == 1


def test_team_is_one_registration(desk, season):
    make_team(season, approved=False)
    make_individual(season, approved=False)
    for page in ("/desk/", at("approvals")):
        assert "2 registrations to approve" in text(desk.get(page))

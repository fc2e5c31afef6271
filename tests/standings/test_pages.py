from django.urls import reverse

from tests.factories import ClubFactory, make_individual, make_team, members, play
from tests.pages import at


def test_tables_find_anybody_by_name_code_or_school_and_keep_their_rank(desk, season, bence):
    orsi = make_individual(season, "Szűcs Örsi")
    play(bence, orsi)
    team = make_team(season, "<b>Sasok</b>", club=ClubFactory(school__name="Őrségi Iskola"))
    for query in ("orsi szucs", orsi.pupil.code):
        page = desk.get(at("tables"), {"q": query, "table": "teams"})
        assert [(line[0].player, line[1].rank) for line in page.context["lines"]] == [(orsi, 2)]
        assert reverse("desk:player_rows", args=[orsi.public_id]) in page.text
    assert "&lt;b&gt;Sasok" in desk.get(at("tables"), {"q": "orsegi"}).text
    unranked = desk.get(at("tables"), {"table": "unranked"}).context["lines"]
    assert {line[0].player for line in unranked} == set(members(team))

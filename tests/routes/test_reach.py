"""With menus that do not grow, every page must be linked from another."""

import html
import re

import pytest

from tests.pages import url
from tests.routes.walking import Request, Walker, everywhere, route_of
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import by_post

ONLY_WHEN_DUE = {
    *("club:move_up", "club:new_team", "desk:addresses", "desk:cleared", "desk:counties"),
    *("desk:declared", "desk:merge_pupils", "desk:merge_schools", "desk:team_names"),
}
"""Linked while there is work for them, which the scene has none of."""
FOR_SCRIPTS = {"club:games"}


@pytest.mark.thorough
def test_links_from_today_lead_to_every_page_of_the_desk_and_of_a_club(scene, organiser, season):
    by_post.offer_by_post(actor=SHELL, season=season, is_offered=True)
    club = scene.arguments["club"][0]
    walker = Walker(organiser, club)
    waiting, reached = [url("desk:home"), url("club:overview", club)], set()
    while waiting:
        if (route := route_of(address := waiting.pop(0))) not in reached:
            reached.add(route)
            reply, _harm = walker.send(Request("GET", address))
            waiting += map(html.unescape, re.findall(r'href="(/(?:desk|clubs)/[^"#]*)', reply))

    def is_page(address):
        walker.send(Request("GET", address))
        return walker.response.status_code == 200

    # One about a single pupil or row is linked from where that is listed.
    plain = re.compile(rf"/(desk|clubs/{club})/([a-z-]+/|2026-27/)*")
    left = [a for a in everywhere(scene) if plain.fullmatch(a) and route_of(a) not in reached]
    assert set(map(route_of, filter(is_page, left))) - ONLY_WHEN_DUE - FOR_SCRIPTS == set()

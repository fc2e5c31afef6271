"""Every route, asked for by those who must not see or change a club's pupils.

The routes come from the URL configuration, so a new one is walked too. If it has an argument of a
new name, the walk fails until `arguments` has a value for it. The links and forms that an
organiser finds on these pages are sent as well, because a guard can only be trusted on a request
that would otherwise work.
"""

import pytest

from tests.pages import url
from tests.routes.scene import FAMILY_NAME, addresses
from tests.routes.walking import Harvest, Request, Walker, blind_requests, everywhere, told
from vuk_league.league.models import Booklet, Season
from vuk_league.printing import selection


@pytest.mark.thorough
def test_no_route_shows_or_changes_a_clubs_pupils_for_an_outsider(scene, organiser):
    club = scene.arguments["club"][0]
    requests = blind_requests(scene)

    # The same walk does find things when it is allowed to.
    insider, seen, harvest = Walker(organiser, club), set(), set()
    for address in everywhere(scene):
        reply, _harm = insider.send(Request("GET", address))
        seen.update(told(scene, Request("GET", address), reply))
        harvest |= Harvest(address, reply).requests
    assert seen >= {FAMILY_NAME, "Bizalmas", "Eldugott"}
    assert FAMILY_NAME in insider.send(Request("GET", "/api/v1/players/"))[0]
    erasure = next(r for r in harvest if r.method == "POST" and r.address.endswith("/erase/"))
    assert "league_pupil" in insider.send(erasure)[1]

    requests |= harvest
    faults = []
    for who, user in scene.outsiders.items():
        walker = Walker(user, club)
        for request in sorted(requests | smuggled(requests, club, user)):
            reply, harm = walker.send(request)
            if found := told(scene, request, reply) + harm:
                faults.append(f"{who}: {request.method} {request.address[:90]}: {found}")
    assert not faults, "\n".join(faults)


def smuggled(requests, club, user):
    """The club's pupils, teams and booklets, asked for under an outsider's own club."""
    return {
        request._replace(address=request.address.replace(club, own.public_id))
        for own in (user.clubs.all() if user else ())
        for request in requests
        if club in request.address
    }


@pytest.mark.thorough
def test_no_page_of_a_former_club_names_the_child_who_has_left(scene):
    arguments = scene.former_arguments
    walker = Walker(scene.outsiders["a former teacher"], arguments["club"][0])
    requests = [
        Request("GET", f"{path}?code={arguments['code'][0]}") for path in addresses(arguments)
    ]
    replies = {request: walker.send(request)[0] for request in requests}
    assert any("Maradó Ida" in reply for reply in replies.values())
    assert [request for request, reply in replies.items() if told(scene, request, reply)] == []


@pytest.mark.parametrize("who", ["the teacher", "a former teacher", "another teacher"])
def test_pages_and_api_show_a_teacher_the_same_pupils_and_booklets(scene, teacher, who):
    user = scene.outsiders.get(who, teacher)
    club = user.clubs.get()
    get = Walker(user, club.public_id).client.get

    def in_api(resource):
        return get(f"/api/v1/{resource}/", {"club": club.public_id}).json()["results"]

    players, booklets = in_api("players"), {it["serial"] for it in in_api("booklets")}
    assert players
    assert {it["id"] for it in players} == {
        p.public_id for p in get(url("club:overview", club)).context["page"]
    }
    assert {it["pupil"]["id"] for it in players} == {
        p.public_id for p in get(url("club:consent", club)).context["page"]
    }
    assert booklets == {b.serial for b in get(url("club:results", club)).context["page"]}
    assert booklets == {
        b.serial for b in selection.latest_booklets(selection.players(Season.objects.get(), club))
    }
    for serial in Booklet.objects.values_list("serial", flat=True):
        doors = url("club:booklet", club, serial), f"/api/v1/booklets/{serial}/rows/"
        assert {get(door).status_code for door in doors} == {200 if serial in booklets else 404}

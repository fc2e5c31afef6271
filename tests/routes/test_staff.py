"""Every route, asked for by a typist and by a packer.

What they get beyond any other account must be exactly what is listed here, so a new route is
closed to them until somebody adds it.
"""

import html
import re
from collections import defaultdict
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.factories import UserFactory
from tests.routes.scene import FAMILY_NAME
from tests.routes.walking import Harvest, Request, Walker, blind_requests, route_of, told
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import by_post
from vuk_league.league.models import Award, Booklet, Club, Pupil, Season
from vuk_league.league.parcels import booklets, marking
from vuk_league.printing import orders

pytestmark = pytest.mark.thorough

TYPISTS = {
    "desk:home",
    # Check-in
    "desk:booklets",
    "desk:whereabouts",
    "scanned",
    "api:booklet-list",
    "api:booklet-detail",
    "api:booklet-check-in",
    # Typing
    "desk:booklet",
    "look_up",
    "api:rows",
    # Scans
    "desk:scans",
    "desk:send_scans",
    "desk:upload",
    "desk:finish_scanned",
    "desk:put_aside",
    "desk:scanned_rows",
    "desk:scanned_row",
    "desk:undo_scanned_row",
    "desk:sure_rows",
    "strip",
    "unread_page",
}
PACKERS = {
    "desk:home",
    # Cards
    "desk:packing",
    "desk:posting",
    "desk:posted",
    "desk:cards",
    "desk:addresses",
    "desk:give_address",
    "desk:slips",
    "desk:pack",
    "desk:unpack",
    "desk:post_anyway",
    "desk:unpost",
    "desk:readdress",
    "desk:retrack",
    "desk:set_aside",
    "desk:stock",
    "desk:prize_card",
    "api:award-list",
    "api:award-detail",
    "api:award-pack",
    "api:award-unpack",
    "api:award-mark-posted",
    # Booklets
    "desk:booklet_parcels",
    "desk:pack_booklets",
    "desk:print_booklets_again",
    "desk:booklet_slips",
    "desk:repack_booklets",
    "desk:unpack_booklets",
    "desk:post_booklets",
    "desk:unpost_booklets",
    "desk:retrack_booklets",
    "desk:decline_booklets",
    "print:job",
    "print:download",
    "api:print-job-detail",
    "api:print-job-file",
}
FOR_EVERYBODY = ("public:", "learn:", "help:")
"""They take many arguments, and ask nobody who they are. One address each is enough."""
PRIVATE = re.compile(r'"(/(?:desk|clubs|print|scans|booklets|tournaments)/[^"#]*)')
"""Links, forms, pictures, and the addresses that a page hands to its script."""


class Outcome(NamedTuple):
    status: int
    json: bytes
    secrets: list
    harm: list

    @property
    def is_refusal(self):
        return self.status in (403, 404) and not self.secrets and not self.harm


@pytest.fixture
def work(scene):
    """With parcels at every stage, and a PDF for one of them."""
    season, club = Season.objects.get(), Club.objects.get(public_id=scene.arguments["club"][0])
    marking.pack_awards(actor=SHELL, awards=Award.objects.to_pack()[:1])
    by_post.offer_by_post(actor=SHELL, season=season, is_offered=True)
    for stage, booklet in enumerate(by_post.on_offer(club, season)[:3]):
        parcel = by_post.ask_for_booklets(
            actor=SHELL, club=club, season=season, serials=[booklet.serial], language="hu"
        )
        if stage < 2:
            stacks = booklets.pack_booklets(actor=SHELL, parcel_ids=[parcel.public_id])
        if stage < 1:
            booklets.post_booklets(actor=SHELL, tracking={parcel.public_id: "RL 1"})
    (job,) = orders.order_for_parcels(actor=SHELL, stacks=stacks, folded=True)
    scene.arguments["job"].append(job.public_id)
    return scene


def on_duty(duty):
    return UserFactory(**{f"is_{duty}": True})


def by_door(requests):
    doors = defaultdict(list)
    for request in sorted(requests):
        doors[route_of(request.address), request.method].append(request)
    return doors.items()


@pytest.mark.parametrize(("duty", "listed"), [("typist", TYPISTS), ("packer", PACKERS)])
def test_they_get_what_is_listed_and_nothing_else(work, duty, listed):
    club = work.arguments["club"][0]
    theirs, anybodys = Walker(on_duty(duty), club), Walker(UserFactory(), club)

    def outcome(walker, request):
        reply, harm = walker.send(request)
        response = walker.response
        json = response.content if response.get("Content-Type") == "application/json" else b""
        return Outcome(response.status_code, json, told(work, request, reply), harm)

    opened, secrets = set(), set()
    for (route, _method), requests in by_door(blind_requests(work)):
        for request in requests[:1] if route.startswith(FOR_EVERYBODY) else requests:
            got = outcome(theirs, request)
            if not got.is_refusal and got != outcome(anybodys, request):
                opened.add(route)
                secrets.update(got.secrets)
            elif got.status == 403 and route.startswith("desk:"):
                break  # the guard has not looked at the arguments

    assert opened == listed
    to_know = {FAMILY_NAME, *(str(x) for p in Pupil.objects.all() for x in (p.code, p.alias))}
    assert secrets <= to_know | ({"Eldugott"} if duty == "packer" else set())


@pytest.mark.parametrize("duty", ["typist", "packer"])
def test_no_link_or_button_that_they_are_shown_leads_to_a_refusal(work, duty):
    walker = Walker(on_duty(duty), work.arguments["club"][0])
    waiting = {Request("GET", "/desk/"), Request("GET", f"/f/{Booklet.objects.first().token}")}
    sent, refused = set(), []
    while waiting:
        sent.add(request := waiting.pop())
        reply, _harm = walker.send(request)
        if walker.response.status_code in (403, 404) or walker.response.exc_info:
            refused.append(request)
        found = {Request("GET", html.unescape(link)) for link in PRIVATE.findall(reply)}
        found |= Harvest(urlsplit(request.address).path, reply).requests
        if request.method == "GET" and (address := walker.response.get("Location")):
            found.add(Request("GET", address))
        waiting |= {each for each in found if PRIVATE.match(f'"{each.address}')} - sent
    assert refused == []
    assert len(sent) > 15

"""Every route, asked for by a typist and by a packer.

What they get beyond any other account must be exactly what is listed here, so a new route is
closed to them until somebody adds it.
"""

import html
import re
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.factories import UserFactory
from tests.routes.scene import FAMILY_NAME
from tests.routes.walking import Harvest, Request, Walker, blind_requests, everywhere, told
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
PRIVATE = re.compile(r'"(/(?:desk|clubs|print|scans|booklets|tournaments)/[^"#]*)')
"""Links, forms, pictures, and the addresses that a page hands to its script."""


class Outcome(NamedTuple):
    status: int
    json: bytes
    secrets: list
    harm: list

    @property
    def is_refusal(self):
        return self.status == 403 and not self.secrets and not self.harm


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


def route_of(request):
    return resolve(urlsplit(request.address).path).view_name


def test_typist_and_packer_get_what_is_listed_and_nothing_else(work, organiser, typist, packer):
    club = work.arguments["club"][0]
    insider, requests = Walker(organiser, club), blind_requests(work)
    for address in everywhere(work):
        requests |= Harvest(address, insider.send(Request("GET", address))[0]).requests

    def outcome(walker, request):
        reply, harm = walker.send(request)
        assert not walker.response.exc_info, request
        is_json = walker.response.get("Content-Type") == "application/json"
        return Outcome(
            walker.response.status_code,
            is_json and walker.response.content,
            told(work, request, reply),
            harm,
        )

    anybodys = cache(partial(outcome, Walker(UserFactory(), club)))
    in_booklets = {FAMILY_NAME, *map(str, Pupil.objects.values_list("code", flat=True))}
    in_booklets |= set(Pupil.objects.values_list("alias", flat=True))
    on_parcels = {"Eldugott", *Club.objects.values_list("managers__email", flat=True)}
    for user, listed, to_know in (
        (typist, TYPISTS, in_booklets),
        (packer, PACKERS, in_booklets | on_parcels),
    ):
        walker = Walker(user, club)
        outcomes = ((request, outcome(walker, request)) for request in sorted(requests))
        extra = {r: got for r, got in outcomes if not got.is_refusal and got != anybodys(r)}
        assert set(map(route_of, extra)) == listed
        assert {secret for got in extra.values() for secret in got.secrets} <= to_know


@pytest.mark.parametrize("duty", ["typist", "packer"])
def test_no_link_or_button_that_they_are_shown_leads_to_a_refusal(work, duty):
    user = UserFactory()
    user.duty = duty
    user.save()
    walker = Walker(user, work.arguments["club"][0])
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

"""Every kind of page, from the URL configuration, against WCAG 2.2 AA on a phone and a desktop."""

from pathlib import Path

import pytest
from django.test import Client

from tests.routes.scene import addresses
from vuk_league.league.access import SHELL
from vuk_league.league.models import HelperLink, Pupil
from vuk_league.league.privacy.consent import record_consent

WIDTHS = (390, 1280)
INSPECT = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const options = {runOnly: tags, resultTypes: ["violations"], iframes: false, preload: false};
    const {violations} = await axe.run(document, options);
    const faults = violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)}`);
    const {scrollWidth, clientWidth} = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, "scrolls sideways"] : faults;
}"""


@pytest.fixture
def inspect(page):
    """Tells the faults of the page that is open."""
    package = pytest.importorskip("axe_playwright_python")
    page.add_init_script(path=Path(package.__file__).with_name("axe.min.js"))

    def inspect():
        faults = []
        # Starts at the width that it has, which saves laying the page out once more.
        for width in sorted(WIDTHS, key=lambda width: width != page.viewport_size["width"]):
            page.set_viewport_size({"width": width, "height": 900})
            faults += [f"{width} px: {fault}" for fault in page.evaluate(INSPECT)]
        return faults

    return inspect


def kinds_of_page(client, candidates, seen):
    """One address for each whole page that is made of other templates than any before."""
    for address in candidates:
        response = client.get(address)
        kind = frozenset(template.name for template in response.templates)
        if kind not in seen and b"<html" in response.getvalue()[:200] and kind:
            seen.add(kind)
            yield address


def test_no_page_has_a_violation_or_scrolls_sideways(page, inspect, scene, organiser, teacher):
    alone = Pupil.objects.get(public_id=scene.arguments["pupil"][0])
    record_consent(actor=SHELL, pupils=[alone])
    arguments = scene.arguments | {"token": [*scene.arguments["token"], alone.token]}
    arguments["token"].append(HelperLink.objects.latest("pk").token)
    arguments["key"].append(Pupil.objects.get(name="Idegen Ivó").players.get().standing.line.key)
    candidates = [*addresses(arguments), "/leaderboards/?q=nobody", "/no-such-page/"]

    faults, seen = {}, set()
    for user in (None, organiser, teacher):
        client = Client()
        if user:
            client.force_login(user)
            cookie = {"name": "session", "value": client.cookies["session"].value}
            page.context.add_cookies([cookie | {"domain": "localhost", "path": "/"}])
        for address in kinds_of_page(client, candidates, seen):
            page.goto(address)
            assert page.url.endswith(address)
            if found := inspect():
                faults[address] = found
    assert faults == {}
    assert len(seen) > 60


def test_the_inspection_finds_faults(page, inspect):
    page.goto("/")
    page.evaluate("document.body.innerHTML += '<input><hr width=900>'")
    assert {"390 px: label: <input>", "390 px: scrolls sideways"} <= set(inspect())

import gc
import io
import json
import os
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.core.management import call_command
from django.db import connections
from django.utils import translation

from tests.factories import (
    PASSWORD,
    ClubFactory,
    UserFactory,
    make_individual,
)
from tests.mail_server import mail_server
from vuk_league import service_urls
from vuk_league.league import jobs, rate_limits
from vuk_league.league.access import SHELL
from vuk_league.league.models import Job
from vuk_league.league.seasons import opening

NOW = datetime(2026, 12, 1, 9, tzinfo=UTC)
ACTIONS = [
    "check",
    "click",
    "dblclick",
    "fill",
    "press",
    "press_sequentially",
    "select_option",
    "set_input_files",
    "uncheck",
]


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the modules and tests again


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("thorough")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("VUK_TEST_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is forbidden here. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _no_limit_spent():
    rate_limits.forget_all()


@pytest.fixture
def clock():
    """The middle of the 2026/27 season; `clock.move_to(...)` and `clock.shift(...)` travel on."""
    with time_machine.travel(NOW) as traveller:
        yield traveller


@pytest.fixture
def season(db, clock):
    return opening.start_season(actor=SHELL, name="2026/27")


@pytest.fixture
def organiser(db):
    return UserFactory(is_organiser=True)


@pytest.fixture
def typist(db):
    return UserFactory(is_typist=True)


@pytest.fixture
def packer(db):
    return UserFactory(is_packer=True)


@pytest.fixture
def teacher(db):
    return UserFactory()


@pytest.fixture
def club(teacher):
    return ClubFactory(manager=teacher)


@pytest.fixture
def run_jobs(db):
    """Call it to do the queued jobs here, as the worker would."""

    def run():
        for job_id in (
            Job.objects.filter(state="queued").order_by("pk").values_list("pk", flat=True)
        ):
            jobs.run(job_id)

    return run


def once_scripts_have_run(action):
    """Playwright acts as soon as an element shows, which is sooner than any person could."""

    def act(locator, *arguments, **options):
        locator.wait_for(state="attached")
        locator.page.wait_for_load_state("domcontentloaded")
        return action(locator, *arguments, **options)

    return act


@pytest.fixture
def browser(monkeypatch):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import Locator, expect, sync_playwright

    expect.set_options(timeout=20_000)  # a busy machine is no failure
    for name in ACTIONS:
        monkeypatch.setattr(Locator, name, once_scripts_have_run(getattr(Locator, name)))
    # Playwright runs an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def page(live_server, transactional_db, browser):
    """An English tab on the live site. A script error or a blocked resource fails the test."""
    page = browser.new_context(base_url=live_server.url, locale="en-GB").new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    yield page
    cache.clear()  # its table is no model's, so nothing else empties it
    assert faults == []


@pytest.fixture
def sign_in(page):
    def sign_in(user):
        page.context.clear_cookies()
        page.goto("/accounts/login/")
        page.fill("[name=login]", user.email)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.press("[name=password]", "Enter")

    return sign_in


@pytest.fixture
def anna(season):
    return make_individual(season, "Minta Anna")


@pytest.fixture
def bence(season):
    return make_individual(season, "Minta Bence")


@pytest.fixture(autouse=True)
def _english_shell(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def command():
    def command(*arguments):
        out = io.StringIO()
        remarks = io.StringIO() if "--json" in arguments else out
        call_command(*map(str, arguments), stdout=out, stderr=remarks)
        return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()

    return command


@pytest.fixture
def sheet(tmp_path):
    def sheet(*lines):
        path = tmp_path / "sheet.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return sheet


@pytest.fixture
def desk(client, organiser, clock):
    client.force_login(organiser)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def use_mail_url(settings):
    def use(url):
        settings.MAIL_IS_SET_UP = True
        for name, value in service_urls.mail(url).items():
            setattr(settings, name, value)

    return use


@pytest.fixture
def start_mail_server(tmp_path, monkeypatch, use_mail_url, db):
    with ExitStack() as stack:

        def start(*scheme, **options):
            server = stack.enter_context(mail_server(tmp_path, *scheme, **options))
            monkeypatch.setenv("SSL_CERT_FILE", server.authority)
            use_mail_url(server.url)
            return server

        yield start


@pytest.fixture
def smtp(start_mail_server):
    return start_mail_server()

import shutil
import sys

import pytest

from tests.services import is_listening, wait_for
from tests.system.site import CHECKOUT, fetch

PAGE = """
from django.shortcuts import render
urlpatterns += [path("trial/", lambda request: render(request, "trial.html", {"word": "%s"}))]
"""


@pytest.fixture
def checkout(tmp_path, site):
    """A copy that the test may edit."""
    copy = tmp_path / "checkout"
    for folder in ("vuk_league", "templates", "static"):
        shutil.copytree(CHECKOUT / folder, copy / folder)
    shutil.copy(CHECKOUT / "hatch_build.py", copy)
    site.environment["PYTHONPATH"] = str(copy)
    return copy


@pytest.mark.thorough
def test_dev_server_follows_edits_and_outlives_a_syntax_error(site, checkout):
    urls, template = checkout / "vuk_league/urls.py", checkout / "templates/trial.html"
    style, source = checkout / "static/trial.css", urls.read_text()
    urls.write_text(source + PAGE % "fox")
    site.serve("--dev", program=[sys.executable, "-m", "vuk_league"])
    assert (site.folder / "data/dev/league.sqlite3").exists()

    for text in ("one", "another"):
        template.write_text(text + " {{ word }}")
        style.write_text(text)
        assert fetch(f"{site.url}/trial/") == (200, f"{text} fox".encode())
        assert fetch(f"{site.url}/static/trial.css") == (200, text.encode())

    settings = checkout / "vuk_league/settings.py"
    sound = settings.read_text()
    settings.write_text("(")
    wait_for(lambda: "SyntaxError" in site.output, "the error")
    urls.write_text(source + PAGE % "owl")
    settings.write_text(sound)
    wait_for(lambda: fetch(f"{site.url}/trial/") == (200, b"another owl"), "the new code")

    assert site.terminate("serve") == 0
    assert not is_listening(site.port)


def test_real_league_cannot_be_given_debug_pages(site):
    script = "from django.conf import settings; print(settings.DEBUG)"
    run = site.manage("shell", "--no-imports", "--command", script, VUK_DEV="1")
    assert run.stdout == "False\n"

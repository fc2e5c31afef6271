import subprocess
import sys

import pytest
from weasyprint import HTML
from weasyprint.urls import FatalURLFetchingError

from vuk_league.printing.static_fetcher import StaticFetcher

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


@pytest.fixture
def folder(tmp_path):
    static = tmp_path / "static"
    static.mkdir()
    (static / "ours.svg").write_text(PICTURE)
    (tmp_path / "static-too.svg").write_text(PICTURE)
    (static / "link.svg").symlink_to(tmp_path / "static-too.svg")
    return static


def render(folder, address):
    source = f'<img src="{address}">'
    base = f"{folder.as_uri()}/"
    return HTML(string=source, base_url=base, url_fetcher=StaticFetcher(folder)).render()


def test_a_layout_reads_our_static_files(folder):
    assert len(render(folder, "ours.svg").pages) == 1


@pytest.mark.parametrize("address", ["../static-too.svg", "%2e%2e/static-too.svg", "link.svg"])
def test_a_layout_reads_no_other_file(folder, address):
    with pytest.raises(FatalURLFetchingError):
        render(folder, address)


def test_a_layout_fetches_nothing_even_from_our_own_site(folder, live_server):
    with pytest.raises(FatalURLFetchingError) as refusal:
        render(folder, f"{live_server.url}/static/img/emblem.svg")
    assert "not one of the site's static files" in str(refusal.value.__cause__)


def test_the_site_starts_without_importing_weasyprint():
    script = (
        "import sys, django; django.setup();"
        "import vuk_league.urls, vuk_league.printing.jobs;"
        "sys.exit('weasyprint' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

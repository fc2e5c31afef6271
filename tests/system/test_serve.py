import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from tests.services import is_listening, wait_for
from tests.system.site import CHECKOUT, fetch
from vuk_league.ops import system_libraries


@pytest.fixture
def installed_wheel(tmp_path):
    """Built from the sources alone, and unpacked far from the checkout."""
    source, target = tmp_path / "source", tmp_path / "installed"
    for folder in ("vuk_league", "templates", "static", "docs"):
        shutil.copytree(CHECKOUT / folder, source / folder, ignore=shutil.ignore_patterns("*.mo"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, source)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(target)
    return target


@pytest.mark.thorough
def test_wheel_serves_from_any_folder_backs_up_before_an_upgrade_and_stops_cleanly(
    site, installed_wheel
):
    site.environment["PYTHONPATH"] = str(installed_wheel)
    (installed_wheel / "vuk_league/static/only-here.txt").write_text("from the wheel")
    assert site.manage("migrate", "league").returncode == 0

    site.serve(program=[sys.executable, "-m", "vuk_league"])
    assert fetch(f"{site.url}/static/only-here.txt") == (200, b"from the wheel")
    assert fetch(f"{site.url}/static/fonts/SourceSans3-Regular.ttf")[0] == 200
    assert b"/static/help/preview-" in fetch(f"{site.url}/help/teachers/")[1]
    assert fetch(f"{site.url}/static/help/preview-hu.png")[0] == 200
    status, page = fetch(f"{site.url}/nowhere/", headers={"Accept-Language": "hu"})
    assert (status, "Ranglist" in page.decode(), "DEBUG" in page.decode()) == (404, True, False)
    assert fetch(site.setup_link())[0] == 200

    data = site.folder / "data"
    assert (data / "secret-key").stat().st_mode & 0o077 == 0
    wait_for(lambda: list(data.glob("backups/daily-*.zip")), "the daily backup")
    assert len(list(data.glob("backups/upgrade-*.zip"))) == 1
    assert site.terminate("serve") == 0
    assert not is_listening(site.port)


def test_taken_port_gets_one_line(site):
    with socket.create_server(("127.0.0.1", site.port)):
        run = site.manage("serve", "--port", site.port)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert f"Cannot listen on 127.0.0.1:{site.port}" in line


def test_missing_system_library_gets_one_line(tmp_path, monkeypatch):
    assert system_libraries.missing() is None
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library pango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (line,) = system_libraries.missing().splitlines()
    assert line.startswith("System packages are missing. Install them")
    assert "pango" in line


def test_command_on_an_empty_folder_says_to_migrate(site):
    run = site.manage("start_season", "2026/27")
    assert (run.returncode, "Run the migrate command first" in run.stderr) == (1, True)


def test_deployment_check_is_clean_behind_tls(site):
    arguments = "check", "--deploy", "--fail-level", "WARNING"
    run = site.manage(*arguments, SITE_URL="https://liga.example.com")
    assert run.returncode == 0, run.stderr

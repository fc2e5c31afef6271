"""`make`'s first step, on a Python without `ensurepip` and with stand-ins for apt-get and sudo."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.system.site import CHECKOUT

VENV = f"python3.{sys.version_info.minor}-venv"
PROGRAM = """
import os, runpy, sys
os.geteuid = lambda: {user}
find_spec = __import__("importlib.util").util.find_spec
sys.modules["importlib.util"].find_spec = lambda name, *rest: (
    None if name == "ensurepip" and not os.path.exists("installed") else find_spec(name, *rest)
)
runpy.run_path("{checkout}/vuk_league/ops/system_libraries.py", run_name="__main__")
"""
APT_GET = 'case "$*" in *install*) echo "$*" > installed;; esac'
SUDO_WITHOUT_PASSWORD = 'shift; exec "$@"'
FAILS = "exit 1"


@pytest.fixture
def provide(tmp_path):
    def provide(*, user, apt_get=APT_GET, sudo=None):
        for name in ("env", "true"):
            (tmp_path / name).symlink_to(shutil.which(name))
        for name, script in (("apt-get", apt_get), ("sudo", sudo)):
            if script:
                (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
                (tmp_path / name).chmod(0o755)
        return subprocess.run(
            [sys.executable, "-c", PROGRAM.format(user=user, checkout=CHECKOUT)],
            cwd=tmp_path,
            env=os.environ | {"PATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    return provide


@pytest.mark.parametrize(("user", "sudo"), [(0, None), (1000, SUDO_WITHOUT_PASSWORD)])
def test_what_is_lacking_is_installed_when_no_password_is_needed(provide, tmp_path, user, sudo):
    run = provide(user=user, sudo=sudo)
    assert (run.returncode, run.stderr) == (0, "")
    installed = (tmp_path / "installed").read_text()
    assert VENV in installed
    assert "pango" not in installed


@pytest.mark.parametrize(
    ("machine", "ending"),
    [
        ({"user": 1000, "sudo": FAILS}, "with: sudo apt-get update && sudo apt-get install"),
        ({"user": 1000}, "as root, with: apt-get update && apt-get install"),
        ({"user": 0, "apt_get": FAILS}, "as root, with: apt-get update && apt-get install"),
    ],
)
def test_otherwise_one_line_says_how_to_install_it(provide, tmp_path, machine, ending):
    run = provide(**machine)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert line.endswith(f"{ending} {VENV}")
    assert not (tmp_path / "installed").exists()

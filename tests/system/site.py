"""The site as processes, started the ways that its users start it."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from datetime import UTC, datetime
from http.client import HTTPException
from pathlib import Path

from tests.services import free_port, wait_for

YEAR = datetime.now(UTC).year + 1
CHECKOUT = Path(__file__).parents[2]
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, data=None, headers=None):
    """The status and the body; status 0 if there was no answer."""
    try:
        with _direct.open(urllib.request.Request(url, data, headers or {}), timeout=120) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as reply:
        with reply:
            return reply.code, reply.read()
    except (OSError, HTTPException):
        return 0, b""


def health(site):
    return json.loads(fetch(f"{site.url}/health/")[1])


class Site:
    def __init__(self, folder, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "VUK_DATA_DIR": str(folder / "data"),
            "WORKER_CONCURRENCY": "1",
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        self._log = folder / "output.log"
        self._processes = {}

    @property
    def output(self):
        return self._log.read_text()

    def setup_link(self):
        return wait_for(lambda: re.search(r"http\S+/setup/\S+", self.output), "the link")[0]

    def manage(self, *arguments, **environment):
        return subprocess.run(
            [sys.executable, CHECKOUT / "manage.py", *map(str, arguments)],
            env=self.environment | environment,
            capture_output=True,
            text=True,
        )

    def serve(self, *arguments, program=(sys.executable, CHECKOUT / "manage.py")):
        self._start("serve", [*program, "serve", "--port", str(self.port), *arguments], self.folder)
        self.wait_until_up("serve")

    def start(self, *names):
        """The Procfile's processes, each with a data folder of its own, as on separate hosts."""
        lines = (CHECKOUT / "Procfile").read_text().splitlines()
        commands = dict(line.split(": ", 1) for line in lines)
        for name in names:
            own = {
                "VUK_DATA_DIR": str(self.folder / name),
                "SITE_URL": self.environment.get("SITE_URL", self.url),
                "GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{self.port}",
            }
            self._start(name, ["sh", "-c", commands[name]], CHECKOUT, own)
            if name == "release":
                assert self._processes.pop(name).wait() == 0, self.output
        if "web" in names:
            self.wait_until_up("web")

    def wait_until_up(self, name):
        def is_up():
            assert self._processes[name].poll() is None, self.output
            return fetch(f"{self.url}/robots.txt", headers={"X-Forwarded-Proto": "https"})[0]

        wait_for(is_up, "the site", 240)

    def terminate(self, name):
        """Asks one process to stop. Returns its exit status."""
        self._processes[name].terminate()
        return self._processes[name].wait(60)

    def kill(self, *names):
        """As a power cut would, with all their children. Everything, if no name is given."""
        for name in names or list(self._processes):
            process = self._processes.pop(name)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start(self, name, command, folder, environment=None):
        with self._log.open("a") as log:
            self._processes[name] = subprocess.Popen(
                command,
                cwd=folder,
                env=self.environment | (environment or {}),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

"""A generated league in a scratch database, behind the Procfile's web process."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks import generated_league
from benchmarks.generated_league import SEASON

MANAGE = Path(__file__).parents[1] / "manage.py"
_CSRF = "c" * 32
_PREPARE = """
import json
from django.test import Client
from vuk_league.league.access import SHELL
from vuk_league.league.privacy.consent import record_consent

record_consent(actor=SHELL, pupils=list(Pupil.objects.order_by("code"))[::3])
client = Client()
client.force_login(User.objects.create(email="typist@example.com", is_organiser=True))
last = Standing.objects.filter(division="individuals", player__pupil__consented_at=None)
print(json.dumps({
    "session": client.cookies["session"].value,
    "school": School.objects.last().public_id,
    "alias": last.earliest("merit").player.pupil.alias,
    "serials": dict(Booklet.objects.values_list("player__pupil__code", "serial")),
}))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """The command's own, without a database server's."""
    megabytes: float


class HostedLeague:
    def __init__(self, players: int, folder: Path, database_url: str) -> None:
        self.players = players
        self.costs: dict[str, Cost] = {}
        self.port = 0
        self._folder = folder
        self._environment = os.environ | {"VUK_DATA_DIR": str(folder), "DATABASE_URL": database_url}

    def build(self) -> None:
        roster, results = self._folder / "roster.csv", self._folder / "results.csv"
        generated_league.write_roster(roster, self.players)
        generated_league.write_results(results, self.players)
        self.manage("migrate")
        self.manage("start_season", SEASON)
        self.manage("import_roster", str(roster), "--season", SEASON)
        self.manage("import_results", str(results), "--season", SEASON)
        self.facts = json.loads(self.run(_PREPARE))
        self.manage("rebuild", "--season", SEASON)
        self.manage("backup", str(self._folder / "backup.zip"))

    def run(self, script: str) -> bytes:
        """Python, in the league's own shell. Returns what it prints."""
        return self.manage("shell", "-v0", "-c", script)

    def manage(self, command: str, *arguments: str) -> bytes:
        started = time.perf_counter()
        line = [sys.executable, str(MANAGE), command, *arguments]
        with subprocess.Popen(line, env=self._environment, stdout=subprocess.PIPE) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command} failed")
        self.costs[command] = Cost(
            time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        )
        print(
            f"  {self.players} players, {command}: {self.costs[command].seconds:.0f} s", flush=True
        )
        return output

    @contextmanager
    def serving(self) -> Iterator[None]:
        with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
            self.port, descriptor = listener.getsockname()[1], listener.fileno()
            line = ["gunicorn", "--config=python:vuk_league.gunicorn", f"--bind=fd://{descriptor}"]
            with subprocess.Popen(
                [sys.executable, "-m", *line], env=self._environment, pass_fds=[descriptor]
            ) as web:
                try:
                    yield
                finally:
                    web.terminate()

    def request(self, path: str, body: object = None) -> float:
        """Milliseconds until the page is here, after any redirect. A body goes as a typist's."""
        started = time.perf_counter()
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        if body is None:
            connection.request("GET", path)
        else:
            cookie = f"session={self.facts['session']}; csrftoken={_CSRF}"
            headers = {"Cookie": cookie, "X-CSRFToken": _CSRF}
            connection.request("POST", path, json.dumps(body), headers)
        reply = connection.getresponse()
        content = reply.read()
        connection.close()
        spent = (time.perf_counter() - started) * 1000
        if reply.status == 302 and body is None:
            target = urlsplit(reply.headers["Location"])
            return spent + self.request(f"{target.path or urlsplit(path).path}?{target.query}")
        if reply.status != 200:
            raise SystemExit(f"{path} answered {reply.status}: {content[:300]!r}")
        return spent


@contextmanager
def empty_league(players: int, server: str) -> Iterator[HostedLeague]:
    """On the PostgreSQL at `server`, in a database made for it; with no server, on SQLite."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vuk-benchmark-")))
        url = ""
        if server:
            name = f"vuk_benchmark_{os.getpid()}_{players}"
            admin = stack.enter_context(psycopg.connect(server, autocommit=True))
            admin.execute(f"CREATE DATABASE {name}".encode())
            stack.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)".encode())
            url = urlsplit(server)._replace(path=f"/{name}").geturl()
        yield HostedLeague(players, folder, url)


@contextmanager
def hosted_league(players: int, server: str) -> Iterator[HostedLeague]:
    with empty_league(players, server) as league:
        league.build()
        with league.serving():
            yield league

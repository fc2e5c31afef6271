"""A generated league in a scratch database, behind the Procfile's web process. For Linux."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import psycopg

from benchmarks import generated_league
from benchmarks.generated_league import SEASON

CHECKOUT = Path(__file__).parents[1]
_CSRF = "c" * 32
# A child's peak memory starts from its parent's, so the parent must be a small one.
_MEASURED = """
import os, sys
pid = os.spawnv(os.P_NOWAIT, sys.executable, [sys.executable, *sys.argv[1:]])
_pid, status, usage = os.wait4(pid, 0)
print("", usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(bool(status))
"""
_PREPARE = """
import json
from django.test import Client
from vuk_league.league.access import SHELL
from vuk_league.league.privacy.consent import record_consent

record_consent(actor=SHELL, pupils=list(Pupil.objects.order_by("code"))[::3])
client = Client()
client.force_login(User.objects.create(email="typist@example.com", is_organiser=True))
aliases = Standing.objects.filter(division="individuals", player__pupil__consented_at=None)
print(json.dumps({
    "session": client.cookies["session"].value,
    "school": School.objects.last().public_id,
    "aliases": list(aliases.order_by("merit").values_list("player__pupil__alias", flat=True)),
    "serials": dict(Booklet.objects.values_list("player__pupil__code", "serial")),
    "clubs": dict(Pupil.objects.values_list("code", "club__public_id")),
}))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """The command's own, without a database server's."""
    megabytes: float


class Reply(NamedTuple):
    milliseconds: float
    text: str
    location: str


class HostedLeague:
    """`checkout` holds the code that runs it, which may be another release's."""

    def __init__(
        self, players: int, folder: Path, database_url: str, checkout: Path = CHECKOUT
    ) -> None:
        self.players, self.is_todays = players, checkout == CHECKOUT
        self.costs: dict[str, Cost] = {}
        self.backup = folder / "backup.zip"
        self._folder, self._checkout = folder, checkout
        self._environment = os.environ | {
            "VUK_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
            "PYTHONPATH": str(checkout),
        }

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

    def run(self, script: str) -> bytes:
        """Python, in the league's own shell. Returns what it prints."""
        return self.manage("shell", "-v0", "-c", script)

    def manage(self, command: str, *arguments: str) -> bytes:
        started, line = time.perf_counter(), ["-c", _MEASURED, "manage.py", command, *arguments]
        with self._start(*line, stderr=subprocess.PIPE) as process:
            output, remarks = process.communicate()
        if process.returncode:
            raise SystemExit(f"{command} failed: {remarks[-3000:].decode(errors='replace')}")
        usage = map(float, remarks.rsplit(maxsplit=2)[-2:])
        cost = self.costs[command] = Cost(time.perf_counter() - started, *usage)
        print(f"  {self.players} players, {command}: {cost}", file=sys.stderr, flush=True)
        return output

    @contextmanager
    def serving(self) -> Iterator[None]:
        with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
            self._port, descriptor = listener.getsockname()[1], listener.fileno()
            line = ["gunicorn", "--config=python:vuk_league.gunicorn", f"--bind=fd://{descriptor}"]
            with self._running("-m", *line, pass_fds=(descriptor,)) as self._web:
                yield

    @contextmanager
    def working(self) -> Iterator[None]:
        with self._running("manage.py", "work"):
            yield

    def web_cpu_seconds(self) -> float:
        """All that the web processes have used so far."""
        children = Path(f"/proc/{self._web}/task/{self._web}/children").read_text().split()
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2] for pid in children)
        ticks = sum(int(figure) for stat in stats for figure in stat.split()[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def read(self, path: str) -> float:
        """Milliseconds until a visitor has the page, after any redirect."""
        reply = self._ask("GET", path, None, {})
        return reply.milliseconds + (self.read(reply.location) if reply.location else 0)

    def at_desk(self, path: str, *, form: Mapping[str, object] = {}, body: object = None) -> Reply:
        """As an organiser. A form, or a body of JSON, makes it a POST."""
        cookie = f"session={self.facts['session']}; csrftoken={_CSRF}"
        headers = {"Cookie": cookie, "X-CSRFToken": _CSRF, "Accept-Language": "en"}
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        sent = urlencode(form) if form else json.dumps(body) if body else None
        return self._ask("POST" if sent else "GET", path, sent, headers)

    def _ask(self, method: str, path: str, sent: str | None, headers: dict[str, str]) -> Reply:
        started = time.perf_counter()
        connection = HTTPConnection("127.0.0.1", self._port, timeout=900)
        connection.request(method, path, sent, headers)
        reply = connection.getresponse()
        text = reply.read().decode()
        connection.close()
        if reply.status not in (200, 302):
            raise SystemExit(f"{path} answered {reply.status}: {text[:300]!r}")
        location = reply.headers.get("Location", "").partition("#")[0]
        return Reply((time.perf_counter() - started) * 1000, text, location)

    @contextmanager
    def _running(self, *line: str, pass_fds: tuple[int, ...] = ()) -> Iterator[int]:
        with self._start(*line, pass_fds=pass_fds) as process:
            try:
                yield process.pid
            finally:
                process.terminate()

    def _start(
        self, *line: str, stderr: int | None = None, pass_fds: tuple[int, ...] = ()
    ) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, *line],
            cwd=self._checkout,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=stderr,
            pass_fds=pass_fds,
        )


@contextmanager
def empty_league(players: int, server: str, checkout: Path = CHECKOUT) -> Iterator[HostedLeague]:
    """On the PostgreSQL at `server`, in a database made for it; with no server, on SQLite."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vuk-benchmark-")))
        url = ""
        if server:
            name = f"vuk_benchmark_{uuid4().hex}"
            admin = stack.enter_context(psycopg.connect(server, autocommit=True))
            admin.execute(f"CREATE DATABASE {name}".encode())
            stack.callback(admin.execute, f"DROP DATABASE {name} WITH (FORCE)".encode())
            url = urlsplit(server)._replace(path=f"/{name}").geturl()
        yield HostedLeague(players, folder, url, checkout)


@contextmanager
def checkout_of(revision: str) -> Iterator[Path]:
    """It is run with the packages that are installed for this one."""
    with tempfile.TemporaryDirectory(prefix="vuk-checkout-") as folder:
        archive = subprocess.check_output(["git", "archive", revision], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)

"""Real servers for tests, on loopback and in scratch folders.

`python -m tests.services COMMAND...` runs a command with `DATABASE_URL` set to a new PostgreSQL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}")
        time.sleep(0.1)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


@contextmanager
def postgres():
    """Yields the address of its empty `postgres` database."""
    programs, port = postgres_programs(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
    with tempfile.TemporaryDirectory(prefix="vuk-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        # A linguistic collation, as hosted databases have: nothing may rely on byte order.
        collation = ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        run("initdb", "--auth=trust", "--username=vuk", "--encoding=UTF8", "--no-sync", *collation)
        # Tests roll everything back, so autovacuum would tell the planner that tables stay empty.
        options = f"-p {port} -k {folder} -h 127.0.0.1 -c fsync=off -c autovacuum=off"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", options)
        try:
            yield f"postgres://vuk@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode", "immediate")


class Redis:
    """It can be stopped and started again on its port, and forgets everything when it is."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._process = None

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port), "Redis")

    def freeze(self):
        """It goes on accepting connections, and answers none."""
        self._process.send_signal(signal.SIGSTOP)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()


if __name__ == "__main__":
    with postgres() as url:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": url}))

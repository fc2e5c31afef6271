"""Runs the web server and the worker as children, until told to stop."""

import ctypes
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping

STOP_GRACE_SECONDS = 8
RESTART_PAUSE_SECONDS = 3
_PR_SET_PDEATHSIG = 1


def supervise(listener: socket.socket, environment: Mapping[str, str]) -> int:
    """Returns the exit status. A worker that dies is started again; a web server ends it all."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())

    def start(*arguments: str, keep: tuple[int, ...] = ()) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", *arguments],
            env=environment,
            pass_fds=keep,
            stdin=subprocess.DEVNULL,
            preexec_fn=_die_with_parent,
        )

    def start_worker() -> subprocess.Popen[bytes]:
        return start("celery", "--app=vuk_league.celery", "--quiet", "worker", "--beat")

    web = start(
        "gunicorn",
        "--config=python:vuk_league.gunicorn",
        f"--bind=fd://{listener.fileno()}",
        keep=(listener.fileno(),),
    )
    worker = start_worker()
    while not stopping.wait(0.5) and web.poll() is None:
        if worker.poll() is not None and not stopping.wait(RESTART_PAUSE_SECONDS):
            worker = start_worker()
    _stop(web, worker)
    return 0 if stopping.is_set() else 1


def _stop(*children: subprocess.Popen[bytes]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + STOP_GRACE_SECONDS
    for child in children:
        try:
            child.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            child.kill()  # the sweep picks its job up again at the next start
            child.wait()


def _die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)

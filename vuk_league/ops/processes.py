"""Runs the web server and the worker as children, until told to stop."""

import ctypes
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping

STOP_GRACE_SECONDS = 8
RESTART_PAUSE_SECONDS = 3
_PR_SET_PDEATHSIG = 1


def supervise(listener: socket.socket, environment: Mapping[str, str]) -> int:
    """Returns the exit status. A worker that dies is started again; a web server ends it all."""
    stopping = _stop_signal()
    web = _start_web(listener, environment)
    worker = _start_worker(environment)
    while not stopping.wait(0.5) and web.poll() is None:
        if worker.poll() is not None and not stopping.wait(RESTART_PAUSE_SECONDS):
            worker = _start_worker(environment)
    _stop(web, worker)
    return 0 if stopping.is_set() else 1


def restart_on_change(
    listener: socket.socket, environment: Mapping[str, str], version: Callable[[], object]
) -> None:
    """Starts both anew whenever `version` changes, also after a mistake in the code ended them.

    The listener stays open throughout, so a request waits for the new code and is not refused.
    """
    stopping = _stop_signal()
    while not stopping.is_set():
        running = version()
        # A browser's idle connection would hold the old server up for its whole grace period.
        web = _start_web(listener, environment, "--keep-alive=0", "--graceful-timeout=1")
        worker = _start_worker(environment)
        while not stopping.wait(0.3) and version() == running:
            pass
        _stop(web, worker)


def _stop_signal() -> threading.Event:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    return stopping


def _start_web(
    listener: socket.socket, environment: Mapping[str, str], *options: str
) -> subprocess.Popen[bytes]:
    command = ["gunicorn", "--config=python:vuk_league.gunicorn", *options]
    return _start([*command, f"--bind=fd://{listener.fileno()}"], environment, listener.fileno())


def _start_worker(environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
    command = ["celery", "--app=vuk_league.celery", "--quiet", "worker", "--beat"]
    return _start(command, environment)


def _start(
    command: list[str], environment: Mapping[str, str], *kept_files: int
) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", *command],
        env=environment,
        pass_fds=kept_files,
        stdin=subprocess.DEVNULL,
        preexec_fn=_die_with_parent,
    )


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

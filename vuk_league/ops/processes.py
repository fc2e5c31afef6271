"""Runs the web server and the workers as children, until told to stop."""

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
_WORKERS = [("--queues=celery", "--beat"), ("--queues=mail", "--pool=solo", "--hostname=mail@%h")]


def supervise(listener: socket.socket | None, environment: Mapping[str, str]) -> int:
    """Returns the exit status. A worker that dies is started again; a web server ends it all."""
    stopping = _stop_signal()
    web = [_start_web(listener, environment)] if listener else []
    workers = {options: _start_worker(environment, *options) for options in _WORKERS}
    while not stopping.wait(0.5) and all(each.poll() is None for each in web):
        for options, worker in workers.items():
            if worker.poll() is not None and not stopping.wait(RESTART_PAUSE_SECONDS):
                workers[options] = _start_worker(environment, *options)
    _stop(*web, *workers.values())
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
        web = _start_web(listener, environment, "--graceful-timeout=1")
        worker = _start_worker(environment, "--beat")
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


def _start_worker(environment: Mapping[str, str], *options: str) -> subprocess.Popen[bytes]:
    command = ["celery", "--app=vuk_league.celery", "--quiet", "worker", *options]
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

"""Real races: each call has its own thread and database connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier, Event

from django.db import connections


def at_once(act, arguments):
    """What `act` returns for each argument, when all start together."""
    start = Barrier(len(arguments))

    def run(argument):
        start.wait()
        try:
            return act(argument)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))


@contextmanager
def elsewhere(holding):
    """Another connection stays inside a context."""
    inside, finished = Event(), Event()

    def hold():
        try:
            with holding():
                inside.set()
                finished.wait(120)
        finally:
            inside.set()
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(hold)
        inside.wait()
        try:
            yield
        finally:
            finished.set()
            held.result()

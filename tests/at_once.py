"""Real races: each call has its own thread and database connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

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

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For long work in a command or a job, as it holds for the whole process.

    Deriving makes millions of small tuples and no cycles, and Python would look for cycles among
    them after every 700.
    """
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)

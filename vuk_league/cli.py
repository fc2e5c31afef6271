"""The entry point behind both `manage.py` and `vuk-league`."""

import codecs
import io
import os
import sys

from django.core.management import execute_from_command_line

_PIPE_CLOSED = 141  # what a shell reports of any program whose reader has gone


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vuk_league.settings")
    _allow_accents()
    try:
        try:
            execute_from_command_line()
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain of that too.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(_PIPE_CLOSED)


def _allow_accents() -> None:
    """An ASCII locale is nearly always one that nobody has set, as under cron."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if codecs.lookup(stream.encoding).name == "ascii":
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")  # as in a file's name
        else:
            stream.reconfigure(errors="backslashreplace")

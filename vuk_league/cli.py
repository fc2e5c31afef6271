"""The entry point behind both `manage.py` and `vuk-league`."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vuk_league.settings")
    execute_from_command_line()

import os
from typing import Any

from vuk_league.ops import processes
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Runs the workers without the site, until stopped: one for mail, and one for the rest."

    def check_database(self) -> None:
        """The workers wait for it."""

    def handle(self, *args: Any, **options: Any) -> None:
        processes.supervise(None, os.environ)

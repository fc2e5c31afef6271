from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from vuk_league.league import links
from vuk_league.league.accounts import first_organiser
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Prints the one-time link that creates the first organiser, while there is none."

    def handle(self, *args: Any, **options: Any) -> None:
        if token := first_organiser.first_organiser_token():
            link = links.absolute(reverse("first_organiser", args=[token]))
            self.stdout.write(_("Create the first organiser with this one-time link:"))
            self.stdout.write(f"  {link}")

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from vuk_league.league import booklets, seasons
from vuk_league.league.refusals import Refusal
from vuk_league.printing import documents, orders, selection
from vuk_league.printing.layout import Unprintable


class Command(BaseCommand):
    help = "Writes every approved player's current booklet into one PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", required=True, help="such as 2026/27")
        parser.add_argument("--out", required=True, type=Path, metavar="FILE")
        parser.add_argument(
            "--folded", action="store_true", help="A4 sheets to fold, instead of A5 pages"
        )
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default=orders.PAPER_LANGUAGE
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out = Path(options["out"])
        try:
            season = seasons.find_season(options["season"])
            for missing in orders.missing_from_booklets():
                self.stderr.write(missing, self.style.WARNING)
            chosen = selection.latest_booklets(selection.players(season))
            booklet_ids = list(chosen.values_list("pk", flat=True))
            with translation.override(options["language"]):
                document = documents.booklets(season, chosen, folded=options["folded"])
            out.write_bytes(document.pdf)
        except (Refusal, Unprintable) as reason:
            raise CommandError(reason) from reason
        except OSError as error:
            raise CommandError(f"{out} cannot be written: {error.strerror}.") from error
        booklets.mark_printed(booklet_ids)
        self.stdout.write(f"Booklets written to {out}: {len(booklet_ids)}")

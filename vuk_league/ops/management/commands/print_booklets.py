import json
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from vuk_league.league.booklets import imprints
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar
from vuk_league.ops.management.base import LeagueCommand
from vuk_league.printing import documents, orders, selection


class Command(LeagueCommand):
    help = "Writes every approved player's current booklet into one PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_season_argument(parser)
        parser.add_argument("--out", required=True, type=Path, metavar="FILE")
        parser.add_argument(
            "--folded", action="store_true", help="A4 sheets to fold, instead of A5 pages"
        )
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default=orders.PAPER_LANGUAGE
        )
        parser.add_argument(
            "--animals-for-all", action="store_true", help="no plainer design from grade 7"
        )
        parser.add_argument(
            "--boxes", type=Path, metavar="FILE", help="also write where each row's boxes stand"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out = Path(options["out"])
        season = calendar.find_season(options["season"])
        for missing in orders.missing_from_booklets():
            self.stderr.write(missing, self.style.WARNING)
        chosen = selection.latest_booklets(selection.players(season))
        booklet_ids = list(chosen.values_list("pk", flat=True))
        with documents.paper_in(options["language"]):
            document = documents.booklets(
                season,
                chosen,
                folded=options["folded"],
                plain_from_grade_7=not options["animals_for_all"],
            )
        if options["boxes"]:
            _write(Path(options["boxes"]), _json_list(document.rows))
        _write(out, [document.pdf])
        imprints.mark_printed(booklet_ids)
        self.stdout.write(
            _("Booklets written to %(file)s: %(count)s") % {"file": out, "count": len(booklet_ids)}
        )


def _json_list(items: Iterable[object]) -> Iterator[bytes]:
    """An item a line, so that a national season's rows are never all in memory."""
    yield b"["
    for place, item in enumerate(items):
        yield f"{',' if place else ''}\n{json.dumps(item)}".encode()
    yield b"\n]\n"


def _write(path: Path, parts: Iterable[bytes]) -> None:
    try:
        with path.open("wb") as file:
            file.writelines(parts)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from vuk_league.league.access import SHELL
from vuk_league.league.entry.scans import coverage, reading, uploading
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.models import Opponent, ScannedRow
from vuk_league.league.refusals import Refusal
from vuk_league.ops.management.base import LeagueCommand


class Command(LeagueCommand):
    help = "Reads scanned booklets as the desk's upload does, and leaves the rows to be accepted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
        parser.add_argument("--json", action="store_true", help="print the rows as JSON")

    def handle(self, *args: Any, files: list[Path], json: bool, **options: Any) -> None:
        tray, sizes = Tray(SHELL), [(path.name, _size(path)) for path in files]
        upload = uploading.open_upload(tray=tray, sizes=sizes, is_final=True)
        scans = reading.read_upload(upload, files)
        for page in upload.pages.exclude(problem=""):
            self.stderr.write(f"{page}: {page.get_problem_display()}")
        booklets = list(coverage.booklets_in(tray, upload))
        for covered in coverage.with_missing_pages(tray, booklets, final=True):
            for message in _lacks(covered):
                self.stderr.write(message)
        if not upload.pages.filter(place__gt=0).exists():
            raise Refusal(_("None of these files could be opened."))

        written = [scan for scan in scans if scan.look != ScannedRow.Look.STRUCK_OUT]
        written.sort(key=lambda scan: (scan.booklet.serial, scan.number))
        records = list(map(_record, written))
        if json:
            self.print_json(records)
        else:
            self.print_table([r | {"opponents": _in_words(r["opponents"])} for r in records])


def _lacks(covered: coverage.Covered) -> Iterator[str]:
    facts = {
        "serial": covered.booklet,
        "pages": ", ".join(map(str, covered.missing)),
        "rows": ", ".join(map(str, covered.skipped)),
    }
    if covered.missing:
        yield _("Booklet %(serial)s lacks these pages: %(pages)s.") % facts
    if covered.skipped:
        yield _("In booklet %(serial)s these rows look skipped: %(rows)s.") % facts
    if covered.is_blank:
        yield _("No writing was found in booklet %(serial)s.") % facts


def _size(path: Path) -> int:
    try:
        with path.open("rb"):
            return path.stat().st_size
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error


def _record(scan: ScannedRow) -> dict[str, Any]:
    return {
        "serial": str(scan.booklet.serial),
        "number": scan.number,
        "sure": scan.is_sure,
        "played_on": scan.played_on and scan.played_on.isoformat(),
        "land": scan.land,
        "conceded": scan.conceded,
        "opponents": [
            Opponent(*seat)._asdict() | {"code": None if seat[0] is None else str(seat[0])}
            for seat in scan.against
        ],
    }


def _in_words(opponents: list[dict[str, Any]]) -> str:
    return " ".join(f"{o['code']}:{o['land']}{'*' * o['conceded']}" for o in opponents)

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import translation

from vuk_league import engine
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import clean
from vuk_league.league.gamelogs.card_sheets import read_card_tables
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import CatalogueCard
from vuk_league.league.refusals import Refusal
from vuk_league.ops.management.base import print_account, read_table
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.decoding import decode

# Still over the engine's limit after decoding, even at four bytes a letter.
ENOUGH_TO_REFUSE = 5 * engine.MAX_BYTES
MAX_QUOTE_LENGTH = 160
MAX_CARD_LINES = 100_000


class Command(BaseCommand):
    help = "Checks game logs against the rules. Exits 0 if every log is valid, and 1 if not."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        rulings = "; ".join(f"{n}={'|'.join(c)}" for n, c in engine.RULING_CHOICES.items())
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--cards", metavar="FILE", help="a spreadsheet of cards, instead of the league's"
        )
        parser.add_argument(
            "--ruling", action="append", default=[], metavar="NAME=CHOICE", help=rulings
        )
        parser.add_argument(
            "--lenient",
            action="store_true",
            help="as the site does, only note a misdescribed card if the game goes the same",
        )
        parser.add_argument("--language", choices=["en", "hu"], default="en")
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *args: str, **options: Any) -> None:
        language = options["language"]
        try:
            rulings = engine.Rulings.of(dict(it.partition("=")[::2] for it in options["ruling"]))
        except ValueError as error:
            raise CommandError(error) from error
        if options["cards"]:
            cards = self.read_cards(options["cards"], language)
            catalogue = engine.RULEBOOK_CARDS.with_cards(cards)
        else:
            catalogue = league_cards()
        failed = 0
        for name in options["files"]:
            try:
                text = read_log(name)
            except OSError as error:
                self.stderr.write(f"{name}: {error.strerror}")
                failed += 1
                continue
            report = engine.check_log(text, catalogue, rulings, lenient=options["lenient"])
            failed += report.verdict is not engine.Verdict.VALID
            if options["json"]:
                self.stdout.write(json.dumps({"file": name, **report.as_json(language)}))
            else:
                self.show(name, text, report, language)
        if failed:
            raise SystemExit(1)

    def read_cards(self, name: str, language: str) -> list[engine.Card]:
        account = Account()
        try:
            with translation.override(language):
                sheets = read_card_tables(read_table(Path(name), max_lines=MAX_CARD_LINES), account)
                print_account(account, self.stderr)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        for note in (note for sheet in sheets for note in sheet.read.notes):
            self.stderr.write(located(name, note, language))
        if problems := [problem for sheet in sheets for problem in sheet.read.problems]:
            raise CommandError("\n".join(located(name, it, language) for it in problems))
        return [card for sheet in sheets for card in sheet.read.cards]

    def show(self, name: str, text: str, report: engine.Report, language: str) -> None:
        self.stdout.write(f"{name}: {report.verdict}")
        lines = engine.split_lines(text)
        for finding in report.findings:
            page = f" (rulebook, page {finding.page})" if finding.page else ""
            self.stdout.write(f"  {located(name, finding, language)}{page}")
            if finding.severity is not engine.Severity.NOTE and finding.code != "too_long":
                self.stdout.write(f"    | {clean(lines[finding.line - 1])[:MAX_QUOTE_LENGTH]}")
        for player in report.state.players if report.state else ():
            mark = " (winner)" if player.name in report.winners else " (out)" if player.out else ""
            self.stdout.write(f"  {player.name}: {player.land} km², {player.ap} Ap{mark}")


def read_log(name: str) -> str:
    with Path(name).open("rb") as file:
        data = file.read(ENOUGH_TO_REFUSE)
    try:
        return decode(data)
    except Unreadable:
        return data.decode(errors="replace")  # no text at all, as the report will say


def league_cards() -> engine.Catalogue:
    """A league whose database has not been prepared yet has the rulebook's cards."""
    is_prepared = CatalogueCard._meta.db_table in connection.introspection.table_names()
    return current_catalogue() if is_prepared else engine.RULEBOOK_CARDS


def located(name: str, finding: engine.Finding, language: str) -> str:
    place = f"{name}:{finding.line}:{finding.column}"
    return f"{place}: {finding.severity} {finding.code}: {finding.message(language)}"

"""What the league's commands have in common."""

import json
import os
from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, OutputWrapper
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation
from django.utils.translation import gettext as _

from vuk_league.league.account_messages import describe_at, refuse_open_questions
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.reading import Table, read_file

MAX_FILE_BYTES = 50_000_000
MAX_FILE_LINES = 2_000_000


class LeagueCommand(BaseCommand):
    """Speaks the shell's language, and turns a refusal into a message and exit status 1."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
        with translation.override("hu" if (locale or "").startswith("hu") else "en"):
            try:
                self.check_database()
                return super().execute(*args, **options)
            except Refusal as refusal:
                raise CommandError(refusal.message) from None
            except DatabaseError as error:
                # Its other kinds are faults in our code, and want their traceback.
                if type(error) not in (DatabaseError, OperationalError):
                    raise
                cause = " ".join(str(error).split())
                raise CommandError(_("The database cannot be used: %s") % cause) from None

    def check_database(self) -> None:
        if pending_migrations():
            raise Refusal(_("The database is not prepared. Run the migrate command first."))

    def add_season_argument(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", required=True, help="for example 2026/27")

    def print_account(self, account: Account) -> None:
        print_account(account, self.stderr)

    def print_json(self, records: list[dict[str, Any]]) -> None:
        self.stdout.write(json.dumps(records, ensure_ascii=False, indent=1, default=_number))

    def print_table(self, records: list[dict[str, Any]]) -> None:
        if not records:
            return
        rows = [list(records[0]), *([_text(v) for v in record.values()] for record in records)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            self.stdout.write("  ".join(map(str.ljust, row, widths)).rstrip())


def pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def print_account(account: Account, stderr: OutputWrapper) -> None:
    """Says what a reader left out or assumed, and refuses if it has questions."""
    for remark in account.left_out:
        stderr.write(_("Left out. %s") % describe_at(*remark))
    for guess in account.guesses:
        stderr.write(_("Assumed. %s") % describe_at(*guess))
    refuse_open_questions(account)


def read_table(path: Path, *, max_lines: int = MAX_FILE_LINES) -> Table:
    try:
        with path.open("rb") as file, refusing_unreadable(about=path):
            data = file.read(MAX_FILE_BYTES + 1)
            return read_file(data, max_bytes=MAX_FILE_BYTES, max_lines=max_lines)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}") from error


def _number(figure: Decimal) -> int | float:
    """Two decimals at most, which a float prints exactly."""
    return int(figure) if figure == int(figure) else float(figure)


def _text(value: Any) -> str:
    return "" if value is None else str(_number(value) if isinstance(value, Decimal) else value)

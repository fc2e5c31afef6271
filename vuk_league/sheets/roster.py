"""A list of pupils, from a spreadsheet, pasted cells, typed lines or an e-mail.

Private columns go first. Each sheet is then read as columns or as prose into entries: pupils,
headings and skipped text. Headings are carried down onto the pupils, and whatever was skipped
goes into the account: as a question if it may be a name, a class or a code, and else as left out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from vuk_league.hungarian.people import has_given_name
from vuk_league.hungarian.problems import Unreadable, problem, unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot
from vuk_league.sheets.roster_columns import find_blocks
from vuk_league.sheets.roster_context import Context, RosterLine
from vuk_league.sheets.roster_doubts import doubt_pupils
from vuk_league.sheets.roster_entries import PUPIL, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_privacy import without_private
from vuk_league.sheets.roster_prose import read_prose
from vuk_league.sheets.roster_rows import read_blocks
from vuk_league.sheets.table import Table

__all__ = ["Roster", "RosterLine", "read_whole_roster", "too_many_pupils"]

MAX_PUPILS = 500_000
MAX_PROSE_LETTERS = 500_000
_MAX_LETTERS_A_PUPIL, _MAX_ROWS_A_PUPIL = 100, 3

# Against the folded names of sheets.
_NOT_PUPILS = re.compile("utmutato|sugo|instruction|help|szulok|kiserok|tanar|pedagogus|teacher")
_MAY_BE_OLD = re.compile(r"tavaly|regi|minta|pelda|masolat|archiv|\bold\b|example|copy|20[0-9]{2}")


@dataclass(frozen=True)
class Roster:
    lines: list[RosterLine]
    account: Account
    table: Table
    """What may be kept, to be read again with other answers."""


class _Reading(NamedTuple):
    sheet: str
    lines: list[RosterLine]
    account: Account
    is_plainly_list: bool
    """It has headings, and its pupils have classes."""


def read_whole_roster(
    table: Table, account: Account | None = None, *, max_pupils: int = MAX_PUPILS
) -> Roster:
    """`account` brings the user's answers, and is filled in."""
    account = account or Account()
    table = without_private(_within_limits(table, account, max_pupils))
    sheets = table.sheets(account)
    readings = [_read_sheet(sheet, account, max_pupils) for sheet in sheets]
    roster = Roster([], account, table)
    lists = [reading for reading in readings if _may_hold_pupils(reading)] or readings[:1]
    for reading in sorted(readings, key=lambda reading: not reading.is_plainly_list):
        if len(sheets) == 1 or _is_wanted(reading, lists, roster):
            roster.lines.extend(reading.lines)
            roster.account.add(reading.account)
    return roster


def too_many_pupils(limit: int) -> Unreadable:
    return unreadable("too_many_pupils", limit=limit)


def _within_limits(table: Table, account: Account, max_pupils: int) -> Table:
    """Before any work. Of a workbook, a long sheet that is not in columns is only left out."""
    sheets = [table, *table.other_sheets]
    for index, sheet in enumerate(sheets):
        if blocks := find_blocks(sheet):
            if sum(len(block.rows) for block in blocks) > _MAX_ROWS_A_PUPIL * max_pupils:
                raise too_many_pupils(max_pupils)
            continue
        limit = min(max_pupils * _MAX_LETTERS_A_PUPIL, MAX_PROSE_LETTERS)
        if sum(len(str(cell)) for row in sheet.rows for cell in row.cells) > limit:
            too_long = unreadable("text_too_long", limit=limit)
            if len(sheets) == 1:
                raise too_long
            account.leave_out(Spot(sheet.name), too_long.problem)
            sheets[index] = replace(sheet, rows=())
    return replace(sheets[0], other_sheets=tuple(sheets[1:]))


def _may_hold_pupils(reading: _Reading) -> bool:
    return not _NOT_PUPILS.search(fold(reading.sheet)) and (
        reading.is_plainly_list
        or any(has_given_name(line.name) or line.grade for line in reading.lines)
        or any(said.find_names(str(q.doubt.params)) for q in reading.account.questions)
    )


def _is_wanted(reading: _Reading, lists: list[_Reading], roster: Roster) -> bool:
    spot, account = Spot(reading.sheet), roster.account
    names = {fold(line.name) for line in reading.lines}
    known = names & {fold(line.name) for line in roster.lines}
    is_old = _MAY_BE_OLD.search(fold(reading.sheet))
    if reading not in lists or (names and known == names and not is_old):
        return account.offer(spot, problem("sheet_without_pupils"))
    if len(lists) == 1 or (reading.is_plainly_list and not known and not is_old):
        return True
    example = next((line.name for line in reading.lines), "")
    return account.ask(spot, problem("sheet_of_pupils", value=example), (READ, LEAVE)) == READ


def _read_sheet(sheet: Table, whole: Account, max_pupils: int) -> _Reading:
    account, blocks = Account(whole.answers), find_blocks(sheet)
    found = read_blocks(sheet, blocks, account) if blocks else read_prose(sheet, account)
    entries, count = [], 0
    for entry in found:
        entries.append(entry)
        if (count := count + isinstance(entry, RosterEntry)) > max_pupils:
            raise too_many_pupils(max_pupils)
    headed = [block for block in blocks if block.header.index >= 0]
    doubt_pupils(sheet, headed, entries)
    names = {str(entry.values["name"]) for entry in entries if isinstance(entry, RosterEntry)}
    context, lines = Context(sheet.name, account), list[RosterLine]()
    for entry in entries:
        if isinstance(entry, Heading):
            is_pupils = entry.values.get("team") in names
            unnamed = entry.values | {"team": f"{said.UNNAMED}{entry.line}"}
            context.announce(replace(entry, values=unnamed) if is_pupils else entry)
        elif isinstance(entry, RosterEntry):
            lines.append(context.read(entry))
        elif pupils := list(_account_for(entry, names, Spot(sheet.name, entry.line), account)):
            lines += map(context.read, pupils)
        elif _may_end_class(entry) and not (lines and lines[-1].line == entry.line):
            context.interrupt()
    has_classes = sum(line.grade is not None for line in lines) * 2 > len(lines)
    return _Reading(sheet.name, lines, account, bool(headed) and has_classes)


def _may_end_class(skipped: SkippedLine) -> bool:
    text = skipped.text
    return bool(skipped.unexplained or "osztaly" in fold(text) or said.find_classes(text))


def _account_for(
    skipped: SkippedLine, pupils: set[str], spot: Spot, account: Account
) -> Iterator[RosterEntry]:
    """Gives the pupils of a skipped line, if the user has said that it holds some."""
    text, rest = skipped.text, skipped.unexplained
    new = [name for name in said.find_names(rest) if name not in pupils]
    if new or said.CODE.search(rest) or (said.find_classes(rest) and text == rest):
        wanted = account.ask(spot, problem("line_unclear", value=text), (PUPIL, LEAVE)) == PUPIL
    else:
        wanted = account.offer(spot, problem("line_unused", value=text), PUPIL)
    for name in (new or said.find_names(text) or [text]) if wanted else ():
        pupil = RosterEntry(skipped.line, {"name": as_text(name)})
        if after := said.CLASS.search(text, max(text.find(name), 0)):
            pupil.values["class_label"] = after[1]
        yield pupil

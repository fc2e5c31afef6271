"""Pupils from the rows of a class list whose columns are known."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from vuk_league.hungarian.classes import read_class
from vuk_league.hungarian.people import has_given_name, split_names
from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.accounting import Account, Question, Spot
from vuk_league.sheets.columns import settle_columns
from vuk_league.sheets.headings import Header, column_missing, is_total
from vuk_league.sheets.roster_columns import FIELDS, GROUPING, Block, is_class, names_teams
from vuk_league.sheets.roster_entries import Entry, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_lines import read_line
from vuk_league.sheets.roster_privacy import looks_needed
from vuk_league.sheets.roster_prose import joined
from vuk_league.sheets.table import Cell, SheetRow, Table, is_error

_OFFERED = (*FIELDS, *(f"{field}_{n}" for n in range(2, 6) for field in ("name", "class_label")))
_DITTO = re.compile(r"""-? ?(?:["”„〃]|''|\|\||//|II) ?-?|u\.? ?a\.?|ugyanaz""")


def read_blocks(sheet: Table, blocks: list[Block], account: Account) -> Iterator[Entry]:
    for row in sheet.rows[: max(blocks[0].header.index, 0)]:
        yield from _read_title(row.line, joined(row, sheet.delimiter))
    for header, rows in blocks:
        needed = partial(_is_needed, _possible_teams(Block(header, rows)))
        # A cell alone on its row is a title or a note, and `_read_lone_cell` accounts for it.
        full = [row for row in rows if sum(cell != "" for cell in row.cells) > 1] or rows
        header = settle_columns(sheet, header, full, account, fields=_OFFERED, looks_needed=needed)
        if any("name" in field or field == "player" for field in header.columns):
            yield from _read_rows(sheet, Block(header, rows))
        elif rows and not account.questions:
            spot = Spot(sheet.name, header.row.line)
            account.questions.append(Question(spot.key, spot, column_missing("name").problem, ()))


def _is_needed(teams: set[str], cell: Cell) -> bool:
    return cell in teams or looks_needed(cell)


def _possible_teams(block: Block) -> set[str]:
    """What unused columns hold that may name teams, where young pupils have none."""
    columns = block.header.columns
    labels = block.cells(columns.get("class_label", columns.get("grade", 0)))
    if "team" in columns or all(not is_class(c) or read_class(c).grade > 6 for c in labels):
        return set()
    unused = map(block.cells, set(range(len(block.header.row.cells))) - {*columns.values()})
    return {
        cell
        for cells in unused
        for cell, count in Counter(cells).items()
        if cell[:1].isupper() and count > 1 and (said.may_be_team(cell) or names_teams(cells))
    }


def _read_title(line: int, text: str) -> list[Entry]:
    """Above the header a line may name the school or the class, but a title is no pupil."""
    found = read_line(line, text)
    kept: list[Entry] = [
        entry
        for entry in found
        if (isinstance(entry, RosterEntry) and "class_label" in entry.values and not entry.problems)
        or (isinstance(entry, Heading) and ("team" not in entry.values or "csapat" in fold(text)))
        or (isinstance(entry, Heading) and "team" in fold(text))
    ]
    rest = ", ".join(
        entry.unexplained if isinstance(entry, SkippedLine) else str(entry.values.get("name", ""))
        for entry in found
        if entry not in kept
    )
    names = [name for name in said.find_names(rest) if has_given_name(name)]
    return kept if kept == found else [*kept, SkippedLine(line, text, ", ".join(names))]


def _read_rows(sheet: Table, block: Block) -> Iterator[Entry]:
    columns = block.header.columns
    suffixes = [field[4:] for field in columns if re.fullmatch("name_[0-9]+", field)]
    # Lists side by side, each with its own team column, are read one after the other.
    passes = [[""], *([s] for s in suffixes)] if "team_2" in columns else [["", *suffixes]]
    for members in passes:
        above: dict[str, Cell] = {}
        for previous, row in zip([block.header.row, *block.rows], block.rows, strict=False):
            values = {field: row.cell(column) for field, column in columns.items()}
            for field, cell in values.items():
                # The team has rules of its own for what a merged cell covers.
                merged = field != "team" and (row.line, columns[field]) in sheet.merged
                if "name" not in field and (merged or _DITTO.fullmatch(str(cell))):
                    values[field] = above.get(field, "")
            above = values
            pupils = [_member(values, suffix, block.header) for suffix in members]
            if suffixes and (named := [pupil for pupil in pupils if pupil["name"]]):
                found = (_pupils(row, pupil, block.header, sheet) for pupil in named)
                yield from _as_team([*chain(*found)])
            elif members[0] == "" and not any(values[f"name{suffix}"] for suffix in suffixes):
                yield from _read_row(row, previous, pupils[0], block.header, sheet)


def _member(row: dict[str, Cell], suffix: str, header: Header) -> dict[str, Cell]:
    """One name, one class and one team, from the columns that may hold their parts."""
    values = {field: cell for field, cell in row.items() if not field[-1].isdigit()}
    if suffix:
        shared = (*GROUPING, *(() if row.keys() & {"class_label_2", "grade_2"} else FIELDS[3:5]))
        values = {field: cell if field in shared else "" for field, cell in values.items()}
        values |= {f.removesuffix(suffix): cell for f, cell in row.items() if f.endswith(suffix)}
        if re.search("tartalek|pot|reserve", fold(header.heading(f"name{suffix}"))):
            values["reserve"] = "x"
    family, given = (as_text(values.pop(field, "")) for field in ("family_name", "given_name"))
    whole = as_text(values.get("name", "") or values.pop("player", ""))
    if family and given:
        values["name"] = f"{family} {given}"
    elif whole and not (family in whole and given in whole):  # "Név" beside "Keresztnév"
        values["name"] = f"{family} {whole} {given}".strip()
    else:
        values["name"] = whole or family or given
    if "grade" in values:
        grade, label = values.pop("grade"), values.get("class_label", "")
        if label == "":
            values["class_label"] = grade
        elif grade != "" and as_text(label).isalpha() and not is_class(label):
            values["class_label"] = f"{as_text(grade).rstrip('.')}.{label}"
    if fold(as_text(values.pop("reserve", ""))) in said.TICKS:
        values["team"] = said.RESERVE
    for field in ("om_code", "code"):
        if values.get(field) == said.WITHHELD:
            del values[field]
    return values


def _read_row(
    row: SheetRow, previous: SheetRow, values: dict[str, Cell], header: Header, sheet: Table
) -> list[Entry]:
    filled = [as_text(cell) for cell in row.cells if cell != ""]
    name = as_text(values["name"])
    if is_total(row) and (name == filled[0] or not said.looks_like_name(name)):
        return [SkippedLine(row.line, " ".join(filled))]
    written = {field for field, cell in values.items() if cell != ""}
    if len(filled) == 1 and (found := _read_lone_cell(row, written, header)) is not None:
        return found
    if written and written <= set(GROUPING):
        return [Heading(row.line, {field: values[field] for field in written})]
    if not written:
        text = " ".join(filled)
        return [SkippedLine(row.line, text, text)] if re.search(r"[^\W\d]", text) else []
    pupils = _pupils(row, values, header, sheet)
    if len(filled) == 1 and as_text(previous.cell(0)).rstrip(".").isdigit():
        pupils[0].problems["name"] = problem("name_doubtful", value=name)  # a signature?
    return [*_as_team(pupils)]


def _read_lone_cell(row: SheetRow, written: set[str], header: Header) -> list[Entry] | None:
    """A heading or a note between the rows; None if the cell means what its column says."""
    text = as_text(row.cells[-1])
    found = read_line(row.line, text)
    if header.index < 0:
        return found
    is_note = ":" in text or (text.startswith(("#", "*")) and not is_error(text))
    in_own_column = written & set(GROUPING) or ("class_label" in written and len(row.cells) > 1)
    if in_own_column and not is_note:
        return None
    pupils = [entry for entry in found if isinstance(entry, RosterEntry)]
    if "name" in written and not is_note and (pupils or not found or "?" in text):
        return None
    return [SkippedLine(row.line, text, text)] if pupils else found


def _pupils(
    row: SheetRow, values: dict[str, Cell], header: Header, sheet: Table
) -> list[RosterEntry]:
    """A name's cell may hold the class too, or several names."""
    name = as_text(values["name"])
    problems = {
        f: problem("cell_error", value=cell) for f, cell in values.items() if is_error(cell)
    }
    values |= dict.fromkeys(problems.keys() - {"name", "class_label"}, "")
    if overflow := header.overflow(row, sheet):
        problems["name"] = overflow
    if re.search("[0-9]", name) or said.SEPARATOR.search(name) or split_names(name)[1:]:
        found = read_line(row.line, name)
        typed = [entry for entry in found if isinstance(entry, RosterEntry) and not entry.problems]
        if typed and typed == found and not name[-1].isdigit():
            return [replace(e, values=values | e.values, problems=dict(problems)) for e in typed]
        if sum(" " in other for other in said.find_names(name)) > 1 or said.withhold(name) != name:
            problems["name"] = problem("name_doubtful", value=name)
    return [RosterEntry(row.line, values, problems)]


def _as_team(pupils: list[RosterEntry]) -> list[RosterEntry]:
    """Four on one row are a team, even if it has no name."""
    members = [pupil for pupil in pupils if not pupil.values.get("team")]
    for pupil in members if len(members) == 4 else ():
        pupil.values["team"] = f"{said.UNNAMED}{pupil.line}"
    return pupils

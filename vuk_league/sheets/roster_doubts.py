"""What the list itself says against a pupil who was read: that they stay away, or are an adult.

It goes by the lines as they were written, so it holds whichever rule has read them.
"""

import re
from collections.abc import Iterator, Sequence

from vuk_league.hungarian.problems import Problem, problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.roster_columns import Block
from vuk_league.sheets.roster_entries import Entry, Heading, RosterEntry
from vuk_league.sheets.table import Table

# Against folded headings.
_ENTERS = re.compile(
    r"(?:nevez(?:zuk|ett)?|indul|jon|reszt ?vesz|jatszik|jelentkez(?:ik|ett)|vadak ura|vuk)\b"
)
_ROLE = re.compile(r"(?:szerep\w*|statusz|role)$")


def doubt_pupils(sheet: Table, headed: Sequence[Block], entries: Sequence[Entry]) -> None:
    texts = {row.line: "; ".join(map(str, row.cells)).strip("; ") for row in sheet.rows}
    listing = {entry.line for entry in entries if isinstance(entry, RosterEntry)}
    declined = {line: doubt for block in headed for line, doubt in _declined(block)}
    absent, adult, class_above = "", "", ""
    for entry in entries:
        text = texts[entry.line]
        if entry.line not in listing:
            label = text if text.endswith(":") else ""  # "Nem indul:", "Kísérő:"
            absent = said.withdrawal_in(label)
            adult = label if said.ADULT.search(fold(label)) else ""
        if isinstance(entry, Heading):
            class_above = as_text(entry.values.get("class_label", class_above))
        elif isinstance(entry, RosterEntry):
            own = as_text(entry.values.get("class_label"))
            if entry.line in declined:
                entry.problems["enters"] = declined[entry.line]
            elif remark := said.withdrawal_in(text) or absent or ("" if own else adult):
                entry.problems["enters"] = problem("pupil_remarked", value=remark)
            adult = adult if adult.endswith("k:") else ""  # only a plural announces several
            differs = class_above and re.findall(r"\d+", own) != re.findall(r"\d+", class_above)
            if own and differs and not headed and not said.find_classes(text):
                doubt = problem("class_may_be_number", value=own, above=class_above)
                entry.problems["class_label"] = doubt


def _declined(block: Block) -> Iterator[tuple[int, Problem]]:
    """A column may say who enters: by a `nem`, by no tick among ticks, or by an adult's role."""
    for column, heading in enumerate(map(as_text, block.header.row.cells)):
        is_role = _ROLE.match(fold(heading))
        if not is_role and not _ENTERS.match(fold(heading)):
            continue
        is_ticked = not said.TICKS.isdisjoint(map(fold, block.cells(column)))
        for row in block.rows:
            cell = as_text(row.cell(column)) or "-"
            is_no = fold(cell) in ("nem", "no") or (is_ticked and cell in ("-", "0"))
            if said.ADULT.search(fold(cell)) if is_role else is_no:
                yield row.line, problem("pupil_declined", value=cell, column=heading)

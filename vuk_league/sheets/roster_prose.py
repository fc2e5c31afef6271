"""Pupils from typed lines and e-mails, where there are no columns to go by."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.headings import field_of
from vuk_league.sheets.roster_entries import Entry, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_lines import BULLET, CLOSING, CONTEXT, read_line
from vuk_league.sheets.roster_names import PLURAL
from vuk_league.sheets.table import SheetRow

MAX_TYPED_LINES = 5000


def read_prose(rows: Sequence[SheetRow], delimiter: str = "") -> list[Entry]:
    if len(rows) > MAX_TYPED_LINES:
        raise unreadable("too_many_lines", limit=MAX_TYPED_LINES)
    entries: list[Entry] = []
    in_signature = seen_pupil = False
    for row in _one_team_after_another(rows):
        text = _join(row, delimiter)
        found = read_line(row.line, text)
        if seen_pupil and CLOSING.match(fold(BULLET.sub("", text))):
            in_signature = True
        elif any(isinstance(entry, Heading) and "school" not in entry.values for entry in found):
            in_signature = False
        if in_signature and any(_lacks_class(entry) for entry in found):
            found = [SkippedLine(row.line, text)]
        seen_pupil = seen_pupil or any(isinstance(entry, RosterEntry) for entry in found)
        entries += found
    return _hoist_afterthoughts(_attach_form_fields(_promote_team_names(entries)))


def _one_team_after_another(rows: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """Teams that stand side by side, each name above its four members, are read by column."""
    index = 0
    while index < len(rows):
        head, *members = block = rows[index : index + 5]
        titles = {column: text for column, cell in enumerate(head.cells) if (text := as_text(cell))}
        if (
            len(titles) > 1
            and len(members) == 4
            and all(PLURAL.search(title) or "csapat" in fold(title) for title in titles.values())
            and all(" " in as_text(row.cell(column)) for row in members for column in titles)
        ):
            for start, end in pairwise([0, *list(titles)[1:], None]):
                yield from (SheetRow(row.line, row.cells[start:end]) for row in block)
            index += len(block)
        else:
            yield head
            index += 1


def _join(row: SheetRow, delimiter: str) -> str:
    cells = [text for cell in row.cells if (text := as_text(cell))]
    if len(cells) > 1 and (cells[0].endswith(":") or field_of(cells[0]) in CONTEXT):
        return f"{cells[0].rstrip(':')}: {', '.join(cells[1:])}"
    return (", " if delimiter == "," else "; ").join(cells)


def _lacks_class(entry: Entry) -> bool:
    return isinstance(entry, RosterEntry) and "class_label" not in entry.values


def _promote_team_names(entries: list[Entry]) -> list[Entry]:
    """A bare `Sasok` or `Fürge Rókák` above four full names is their team, not a fifth pupil."""
    for index, entry in enumerate(entries):
        if not isinstance(entry, RosterEntry) or entry.values.keys() - {"name", "class_label"}:
            continue
        name = as_text(entry.values["name"])
        members = [
            member
            for member in entries[index + 1 : index + 5]
            if isinstance(member, RosterEntry) and " " in as_text(member.values["name"])
        ]
        if len(members) < 4 or not PLURAL.search(name):
            continue
        if " " not in name or (_lacks_class(entry) and not any(map(_lacks_class, members))):
            values = dict(entry.values)
            values["team"] = values.pop("name")
            entries[index] = Heading(entry.line, values)
    return entries


def _attach_form_fields(entries: list[Entry]) -> list[Entry]:
    """Where every name has a class on the line below it, as on a form, that class is its own."""
    pairs = [pair for pair in pairwise([*entries, None]) if isinstance(pair[0], RosterEntry)]
    below = [
        (pupil, heading)
        for pupil, heading in pairs
        if isinstance(pupil, RosterEntry)
        and _lacks_class(pupil)
        and isinstance(heading, Heading)
        and heading.values.keys() == {"class_label"}
    ]
    if len(below) < len(pairs):
        return entries
    for pupil, heading in below:
        pupil.values.update(heading.values)
    attached = {id(heading) for _, heading in below}
    return [entry for entry in entries if id(entry) not in attached]


def _hoist_afterthoughts(entries: list[Entry]) -> list[Entry]:
    """A school or team that is named only after the last pupil, as in a signature, is theirs."""
    last = max((i for i, entry in enumerate(entries) if isinstance(entry, RosterEntry)), default=-1)
    body = entries[: last + 1]
    said = {field for entry in body if isinstance(entry, Heading) for field in entry.values}
    for entry in entries[last + 1 :]:
        if isinstance(entry, Heading) and said.isdisjoint(entry.values):
            said.update(entry.values)
            body.insert(0, entry)
        elif isinstance(entry, Heading):
            body.append(SkippedLine(entry.line, ", ".join(map(as_text, entry.values.values()))))
        else:
            body.append(entry)
    return body

"""Pupils from typed lines and e-mails, where there are no columns to go by."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, permutations, product, takewhile

from vuk_league.hungarian.people import has_given_name
from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.accounting import LEAVE, READ, Account, Spot
from vuk_league.sheets.headings import field_of
from vuk_league.sheets.roster_entries import PUPIL, Entry, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_lines import BULLET, CLOSING, CONTEXT, MAIL_HEADER, read_line
from vuk_league.sheets.table import SheetRow, Table

_BEFORE_CLOSING = re.compile(r"(?<=[.!]) (?=(?:Üdv|Üdvözlettel|Köszönettel|Tisztelettel)\b)")


def read_prose(sheet: Table, account: Account) -> list[Entry]:
    entries = _attach_team_names(_without_quoted(_read_lines(sheet), sheet, account))
    for index, entry in enumerate(entries):
        if isinstance(entry, RosterEntry) and "team" not in entry.values:
            below = entries[index + 1 : index + 6]
            # A class that opens the line is also a heading, which follows its pupil.
            below = [e for e in below if isinstance(e, RosterEntry) or e.line != entry.line][:4]
            entries[index] = _team_or_pupil(entry, below, Spot(sheet.name, entry.line), account)
    return _hoist_afterthoughts(_attach_form_fields(entries))


def joined(row: SheetRow, delimiter: str) -> str:
    cells = [text for cell in row.cells if (text := as_text(cell))]
    if len(cells) > 1 and (cells[0].endswith(":") or field_of(cells[0]) in CONTEXT):
        return f"{cells[0].rstrip(':')}: {', '.join(cells[1:])}"
    return (", " if delimiter == "," else "; ").join(cells)


def _read_lines(sheet: Table) -> list[Entry]:
    entries: list[Entry] = []
    signature: list[tuple[str, list[Entry]]] | None = None
    sentences = (
        (row.line, text)
        for row in _one_group_after_another(sheet.rows)
        for text in _BEFORE_CLOSING.split(joined(row, sheet.delimiter))
    )
    for line, text in sentences:
        found, folded = read_line(line, text), fold(BULLET.sub("", text))
        is_title = any(isinstance(e, Heading) and "school" not in e.values for e in found)
        if signature is not None and (is_title or MAIL_HEADER.match(folded)):
            entries += _read_signature(signature)
            signature = None
        elif signature is None and CLOSING.match(folded):
            signature = [] if any(isinstance(e, RosterEntry) for e in entries) else None
        if signature is None:
            entries += found
        else:
            signature.append((text, found))
    if signature is None and (writer := _unannounced_writer(entries)):
        writer.guesses["name"] = problem("name_doubtful", value=writer.values["name"])
    return [*entries, *_read_signature(signature or [])]


def _without_quoted(entries: list[Entry], sheet: Table, account: Account) -> list[Entry]:
    """Below a reply's own pupils may stand an earlier message, with an old list or an example."""
    pupils = [entry for entry in entries if isinstance(entry, RosterEntry)]
    starts = (row.line for row in sheet.rows if MAIL_HEADER.match(fold(row.text)))
    start = next((line for line in starts if pupils and line > pupils[0].line), None)
    if start is None or not (quoted := [pupil for pupil in pupils if pupil.line > start]):
        return entries
    spot, doubt = (
        Spot(sheet.name, start),
        problem("earlier_message", value=quoted[0].values["name"]),
    )
    if account.ask(spot, doubt, (READ, LEAVE), key=f"quoted{spot.key}") == READ:
        return entries
    return [entry for entry in entries if entry.line < start]


def _read_signature(lines: list[tuple[str, list[Entry]]]) -> Iterator[Entry]:
    """After a closing, one name is the writer's. More of them need explaining."""
    people = sum(has_given_name(text) and any(map(_lacks_class, found)) for text, found in lines)
    for text, found in lines:
        if unclassed := sum(map(_lacks_class, found)):
            yield SkippedLine(found[0].line, text, text if max(people, unclassed) > 1 else "")
            continue
        for entry in found:
            if isinstance(entry, RosterEntry) and ":" not in text:
                entry.guesses["name"] = problem("name_doubtful", value=entry.values["name"])
            yield entry


def _unannounced_writer(entries: list[Entry]) -> RosterEntry | None:
    """The last name, if it has no class, and a job or an address stands under it."""
    for index, pupil in reversed(list(enumerate(entries))):
        if isinstance(pupil, RosterEntry):
            text = fold(" ".join(e.text for e in entries[index:] if isinstance(e, SkippedLine)))
            is_signed = said.WITHHELD in text or said.ADULT.search(text)
            return pupil if _lacks_class(pupil) and is_signed and not has_given_name(text) else None
    return None


def _one_group_after_another(rows: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """Teams or classes that stand side by side, each above its members, are read by column."""
    index = 0
    while index < len(rows):
        titles = {c: text for c, cell in enumerate(rows[index].cells) if (text := as_text(cell))}
        size = _group_size(titles, rows, index + 1) if len(titles) > 1 else 0
        block = rows[index : index + size + 1]
        for start, end in pairwise([0, *list(titles)[1:], None] if size else [0, None]):
            yield from (SheetRow(row.line, row.cells[start:end]) for row in block)
        index += len(block)


def _group_size(titles: dict[int, str], rows: Sequence[SheetRow], first: int) -> int:
    if all(said.CLASS.fullmatch(title) and said.find_classes(title) for title in titles.values()):
        below = takewhile(lambda row: not said.find_classes(row.text), rows[first:])
        return len(list(below))
    is_teams = all(said.may_be_team(title) or "csapat" in fold(title) for title in titles.values())
    names = [as_text(row.cell(column)) for row in rows[first : first + 4] for column in titles]
    return 4 if is_teams and sum(" " in name for name in names) == 4 * len(titles) else 0


def _lacks_class(entry: Entry) -> bool:
    return isinstance(entry, RosterEntry) and "class_label" not in entry.values


def _attach_team_names(entries: list[Entry]) -> list[Entry]:
    """What stands beside each of four pupils is their team, whatever it looks like."""
    beside: dict[str, list[tuple[RosterEntry, RosterEntry | SkippedLine]]] = defaultdict(list)
    for _line, group in groupby(entries, key=lambda entry: entry.line):
        pair = [entry for entry in group if not isinstance(entry, Heading)]
        ends = [e for e in pair[4:] if isinstance(e, SkippedLine) and said.may_be_team(e.text)]
        couples = product(pair[:4], ends)
        for pupil, other in permutations(pair) if len(pair) == 2 else couples:
            if isinstance(pupil, RosterEntry) and pupil.values.keys() == {"name", "class_label"}:
                text = other.text if isinstance(other, SkippedLine) else str(other.values["name"])
                beside[text].append((pupil, other))
    attached = set()
    for name, members in beside.items():
        is_name = said.looks_like_name(name, min_words=1) and name[0].isupper()
        if len(members) == 4 and is_name and not said.is_person(name):
            for pupil, other in members:
                pupil.values["team"], pupil.guesses["team"] = name, problem("team_inferred")
                attached.add(id(other))
    return [entry for entry in entries if id(entry) not in attached]


def _team_or_pupil(entry: RosterEntry, below: list[Entry], spot: Spot, account: Account) -> Entry:
    """A bare `Sasok` above four full names is their team. `Kovács Benedek` is a fifth pupil."""
    values = dict(entry.values)
    name = values["team"] = as_text(values.pop("name"))
    members = [m for m in below if isinstance(m, RosterEntry) and " " in str(m.values["name"])]
    if len(members) < 4 or (has_given_name(name) and not said.is_surely_team(name)):
        return entry
    is_team = said.is_surely_team(name) or (" " not in name and said.may_be_team(name))
    if not is_team and (" " not in name or _lacks_class(entry) != _lacks_class(members[0])):
        doubt = problem("team_or_pupil", value=name)
        is_team = account.ask(spot, doubt, ("team", PUPIL), key=f"team{spot.key}") == "team"
    return Heading(entry.line, values, is_guess=True) if is_team else entry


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
    """A school, team or class that is named below its pupils, as in a signature, goes above them.

    That is so if nothing of its kind stands above the first pupil, and one follows the last.
    """
    for field in CONTEXT:
        pupils = {i for i, entry in enumerate(entries) if isinstance(entry, RosterEntry)}
        titles = {
            i: entry
            for i, entry in enumerate(entries)
            if isinstance(entry, Heading) and field in entry.values
        }
        if not (pupils and titles and min(titles) > min(pupils) and max(titles) > max(pupils)):
            continue
        has_roles = any(said.read_role(str(title.values[field])) for title in titles.values())
        if min(titles) > max(pupils):
            entries.insert(0, entries.pop(min(titles)))
        elif not has_roles and all(index - 1 in pupils for index in titles):
            for above, index in pairwise([-1, *titles]):
                del entries[index]
                entries.insert(above + 1, replace(titles[index], is_guess=True))
    return entries

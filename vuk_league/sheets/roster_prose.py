"""Pupils from typed lines and e-mails, where there are no columns to go by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, permutations

from vuk_league.hungarian.people import has_given_name
from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.headings import field_of
from vuk_league.sheets.roster_entries import PUPIL, Entry, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_lines import BULLET, CLOSING, CONTEXT, MAIL_HEADER, read_line
from vuk_league.sheets.table import SheetRow, Table


def read_prose(sheet: Table, account: Account) -> list[Entry]:
    entries = _attach_team_names(_read_lines(sheet))
    for index, entry in enumerate(entries):
        if isinstance(entry, RosterEntry) and "team" not in entry.values:
            below = entries[index + 1 : index + 5]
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
    for row in _one_team_after_another(sheet.rows):
        text = joined(row, sheet.delimiter)
        found, folded = read_line(row.line, text), fold(BULLET.sub("", text))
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
    for pupil, below in reversed(list(pairwise([*entries, None]))):
        if isinstance(pupil, RosterEntry):
            text = fold(below.text) if isinstance(below, SkippedLine) else ""
            is_signed = said.WITHHELD in text or said.ADULT.search(text)
            return pupil if _lacks_class(pupil) and is_signed and not has_given_name(text) else None
    return None


def _one_team_after_another(rows: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """Teams that stand side by side, each name above its four members, are read by column."""
    index = 0
    while index < len(rows):
        head, *members = block = rows[index : index + 5]
        titles = {column: text for column, cell in enumerate(head.cells) if (text := as_text(cell))}
        if (
            len(titles) > 1
            and len(members) == 4
            and all(said.may_be_team(title) or "csapat" in fold(title) for title in titles.values())
            and all(" " in as_text(row.cell(column)) for row in members for column in titles)
        ):
            for start, end in pairwise([0, *list(titles)[1:], None]):
                yield from (SheetRow(row.line, row.cells[start:end]) for row in block)
            index += len(block)
        else:
            yield head
            index += 1


def _lacks_class(entry: Entry) -> bool:
    return isinstance(entry, RosterEntry) and "class_label" not in entry.values


def _attach_team_names(entries: list[Entry]) -> list[Entry]:
    """What stands beside each of four pupils is their team, whatever it looks like."""
    beside: dict[str, list[tuple[RosterEntry, RosterEntry | SkippedLine]]] = defaultdict(list)
    for _line, group in groupby(entries, key=lambda entry: entry.line):
        pair = [entry for entry in group if not isinstance(entry, Heading)]
        for pupil, other in permutations(pair) if len(pair) == 2 else ():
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
    """A school or team that is named only after the last pupil, as in a signature, is theirs."""
    last = max((i for i, entry in enumerate(entries) if isinstance(entry, RosterEntry)), default=-1)
    body = entries[: last + 1]
    known = {field for entry in body if isinstance(entry, Heading) for field in entry.values}
    for entry in entries[last + 1 :]:
        if isinstance(entry, Heading) and known.isdisjoint(entry.values):
            known.update(entry.values)
            body.insert(0, entry)
        else:
            body.append(entry)
    return body

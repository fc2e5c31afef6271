"""What one typed line says: a heading, a labelled value, pupils, or something else.

The rules here only claim the words that they understand. `read_line` then takes those out of the
line and reports the rest, so a rule that misses a pupil cannot lose them.
"""

import re

from vuk_league.hungarian.people import has_given_name, split_names
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.headings import field_of, fields_of
from vuk_league.sheets.roster_entries import Entry, Heading, RosterEntry, SkippedLine
from vuk_league.sheets.roster_names import read_pupils
from vuk_league.sheets.table import Cell

_MAX_LINE_LENGTH = 2000
_MAX_TITLE_WORDS = 5
CONTEXT = ("school", "settlement", "county", "om_code", "team", "class_label")

# Word's own bullets arrive as private-use characters, or as a letter o.
BULLET = re.compile(r"^(?:[>•·*–—\u2190-\u2bff\ue000-\U0001faff-];? ?|o; )+")
_ITEM_NUMBER = re.compile(rf"(?<!\S)([0-9]{{1,2}})[.)] ?(?={said.CAPITAL}[^\W\d]+[ -][^\W\d])")
_NAMES_IN_A_ROW = re.compile(rf"\b{said.CAPITAL}[\w-]+(?: {said.CAPITAL}[\w-]+){{5,}}")
_TEAM_SENTENCE = re.compile(r"^((?:A )?[Cc]sapat(?:unk)? neve) ([^:–-]+?)\.?$")
_TEAM_TITLE = re.compile(
    r"(?:(?:[0-9]+|[IVX]+)\.? ?|(?:az? )?(?:első|második|harmadik|negyedik|másik) )?"
    r"(?:az? )?(?:csapat(?:unk)?(?: ?n[eé]ve?)?|team(?: name)?)(?: ?(?:[0-9]+|[A-Z])\b\.?)?"
    r"(?: ?[:–-] ?(?P<after>.*))?"
    r"|(?:az? )?(?P<before>[^,:]{1,40}?)(?: nevű)? (?:csapat|csapata|team)(?: tagjai)?"
    r"(?::(?P<members>.*))?",
    re.IGNORECASE,
)
_TEAM_MENTION = re.compile(
    rf"\b[Aa]z? [„\"]?({said.CAPITAL}\w+(?: \w+){{0,2}}?)[”\"]? (?:nevű )?"
    r"csapat(?:unk|ot|unkat|tal|unkkal)?\b"
)

# These are matched against folded text. Kedves is a greeting, but a family name too.
_GREETING = re.compile(
    r"(?:tisztelt|dear|jo (?:napot|reggelt|estet)|szia\w*|hello|hi)\b"
    r"|kedves .*(?:[!,]$|szervezo|kiado|vuk)"
)
CLOSING = re.compile(
    r"(?:\w+ )?(?:udvozlettel|udv|koszonettel|tisztelettel|koszonom|koszonjuk|regards|sincerely"
    r"|thanks|thank you|wishes)(?: szepen)?(?:$|[,.:!])|udvozlettel\b|udv\b|koszonettel\b"
    r"|(?:tovabbi )?szep (?:napot|estet|hetveget)"
)
MAIL_HEADER = re.compile(
    r"(?:felado|cimzett|masolat|targy|datum|elkuldve|kelt|from|to|cc|subject|sent|date):"
    r"|.*(?:(?:forwarded|original) message|(?:tovabbitott|eredeti) (?:uzenet|level)|sent from"
    r"|kuldve$|\b(?:wrote|irta)\b.*:$)"
)
_CONTACT = re.compile(r"\b(?:tel|telefon\w*|mobil|e-?mail|\w*cim[e]?|phone|address)\b")
_REMARK = re.compile(r"\b(?:osszesen|total|letszam|megjegyzes|note)\b")
_MEMBERS = re.compile(
    r"\b(?:\w*tag(?:ok|jai)?|\w*(?:tanulo|jatekos|diak|versenyzo|gyerek|nevez|nevek)\w*"
    r"|ui|ps|u\.i\.|p\.s\.)(?!\w)"
)


def read_line(line: int, text: str) -> list[Entry]:
    if len(text) > _MAX_LINE_LENGTH:
        return [SkippedLine(line, text[:_MAX_LINE_LENGTH], text[:_MAX_LINE_LENGTH])]
    text = _separated(said.withhold(text))
    entries: list[Entry] = []
    for statement in _statements(_TEAM_SENTENCE.sub(r"\1: \2", BULLET.sub("", text))):
        match entries[-1:], _read_statement(line, statement):
            case [RosterEntry() as pupil], [Heading() as heading] if statement[-1] != ":":
                pupil.values.update(heading.values)  # "Név: Kiss Anna, osztály: 5.a"
            case _, found:
                entries += found
    read = [entry for entry in entries if not isinstance(entry, SkippedLine)]
    read = [*_mentioned_team(line, text, read), *read]
    rest = _unclaimed(text, [*entries, *read]) if entries or read else text
    has_pupils = any(isinstance(entry, RosterEntry) for entry in read)
    remark = re.sub(r"[^,;]*:", "", rest) if has_pupils else "" if read else text
    if re.search(r"[^\W\d]{2}" if read else r"[\w…]", remark) or said.may_matter(rest):
        return [*read, SkippedLine(line, text if not read else rest.strip(" ;,.():"), rest)]
    return [*read]


def _separated(text: str) -> str:
    """Names that only their numbers or their rhythm keep apart: `1. Kiss Anna 2. Nagy Béla`."""
    text = _NAMES_IN_A_ROW.sub(lambda names: ", ".join(split_names(names[0])), text)
    numbers = list(map(int, _ITEM_NUMBER.findall(text)))
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return text
    return _ITEM_NUMBER.sub(lambda number: "; " if number.start() else number[0], text)


def _unclaimed(text: str, entries: list[Entry]) -> str:
    claimed = {
        as_text(value)
        for entry in entries
        for value in ([entry.text] if isinstance(entry, SkippedLine) else entry.values.values())
    }
    for part in sorted(claimed - {""}, key=len, reverse=True):
        if not said.CLASS.fullmatch(part):
            text = text.replace(part, ";")
    text = said.CLASS.sub(lambda found: ";" if {found[0], found[1]} & claimed else found[0], text)
    pieces = (piece.strip(" .") for piece in said.SEPARATOR.split(text))
    return ", ".join(p for p in pieces if re.search(r"\w\w|:", p) and not said.read_role(p))


def _mentioned_team(line: int, text: str, entries: list[Heading | RosterEntry]) -> list[Heading]:
    """A team named in passing: `Szeretném nevezni a Fürge Rókák csapatot.`"""
    names = _TEAM_MENTION.findall(text)
    if len(names) != 1 or any(isinstance(e, Heading) and "team" in e.values for e in entries):
        return []
    is_other = said.SCHOOL_WORD.search(names[0]) or said.SENTENCE_WORD.search(fold(names[0]))
    return [] if is_other else [_team(line, names[0], is_guess=True)]


def _statements(text: str) -> list[str]:
    """Split where a new label starts: `Iskola: Minta, település: Eger`, `5.a: …; 7.b: …`."""
    if text.endswith(":") and MAIL_HEADER.match(fold(text)):
        return [text]
    # After a class comes a remark on the pupil: "Kiss Anna 5.a (megjegyzés: még nem biztos)".
    first_class = found.start() if (found := said.CLASS.search(text)) else len(text)
    starts = {
        label.start()
        for label in re.finditer(r"[,;.(] ?([^,;.:(]{2,25}):", text)
        if label.start() > 2
        and (
            field_of(label[1])
            or said.ADULT.search(fold(label[1]))
            or (label[0][0] != "(" and ":" in text[: label.start()] and label[1][0].isupper())
            or (label[0][0] != "." and label[1].islower() and first_class < label.start())
        )
    }
    for label in said.CLASS.finditer(text, text.find(":") + 1 or len(text)):
        if text.startswith(":", label.end()):
            starts = {s for s in starts if not label.start() - 2 <= s < label.end()}
            starts.add(label.start() - 1)
    bounds = zip([-1, *sorted(starts)], [*sorted(starts), len(text)], strict=True)
    return [part for start, end in bounds if (part := text[start + 1 : end].strip(" ,;"))]


def _read_statement(line: int, text: str) -> list[Entry]:
    if MAIL_HEADER.match(fold(text)):
        is_entry = said.find_classes(text) and has_given_name(text)  # "Tárgy: Kiss Anna 7.a"
        return [] if is_entry else _aside(line, text, names=3)
    if said.CLASS.fullmatch(text.rstrip(":")):
        return [*_class_title(line, text)] if re.search(r"[^\W\d]", text) else []
    if titles := _class_and_team(line, text):
        return titles
    title = _TEAM_TITLE.fullmatch(text)
    if title and not said.SENTENCE_WORD.search(fold(title["before"] or "")):
        return _read_team(line, text, title)
    is_numbered = bool(said.NUMBERING.match(text)) and not said.SEVERAL_GRADES.match(text)
    text = said.NUMBERING.sub("", text) if is_numbered else text
    label, colon, rest = (part.strip() for part in text.partition(":"))
    if role := said.read_role(label):
        return [Heading(line, {"team": role}), *read_pupils(line, rest, expected=True)]
    if colon:
        return _read_labelled(line, label, rest)
    folded, has_class = fold(text), said.CLASS.search(text)
    if (_GREETING.match(folded) or CLOSING.match(folded)) and not has_class:
        return _aside(line, text)
    if said.ADULT.search(folded) or re.search(r"\bosztalya\b", folded):
        return _read_adult(line, text)
    if fields_of(said.SEPARATOR.split(text)) - {"reserve"}:
        return []
    if said.SCHOOL_WORD.search(text) and not has_class:
        is_sentence = sum(word.islower() for word in text.split()) > len(text.split()) / 3
        is_pupil = said.is_person(said.SEPARATOR.split(text)[0].strip())
        return [] if is_sentence or is_pupil else [Heading(line, _school(text))]
    pupils = read_pupils(line, said.SEVERAL_GRADES.sub(";", text), expected=is_numbered)
    if pupils and has_class and not has_class.start():
        return [*pupils, Heading(line, {"class_label": has_class[1]}, is_guess=True)]
    return [*(pupils or _class_title(line, text))]


def _class_and_team(line: int, text: str) -> list[Entry]:
    """`3.a osztály – Pelék csapat`, or just `3.a Pelék`."""
    label = said.CLASS.match(text)
    rest = text[label.end() :].strip(" ,;:–-") if label and said.find_classes(label[0]) else ""
    name = rest.removesuffix(" csapat")
    is_plural = " " not in name and said.may_be_team(name)  # two words may be "Varga Radúzek"
    is_team = name != rest or (is_plural and not _MEMBERS.search(fold(name)))
    if label and is_team and name[:1].isupper() and said.looks_like_name(name, min_words=1):
        return [_team(line, f"{name} ({label[1]})", is_guess=True)]
    return []


def _aside(line: int, text: str, *, names: int = 1) -> list[Entry]:
    """Known to be about an adult, unless it names more people than that explains."""
    return [SkippedLine(line, text)] if len(said.find_names(text)) <= names else []


def _read_adult(line: int, text: str) -> list[Entry]:
    """`7.b (Kiss Éva osztálya)` is a title, and `Kiss Anna 5.a, a tanárnő lánya` may be a pupil."""
    if said.CLASS.match(text):
        titles = [Heading(line, title.values) for title in _class_title(line, text)]
        return [*titles, *_aside(line, said.CLASS.sub("", text).strip())]
    others = [part for part in said.SEPARATOR.split(text) if not said.ADULT.search(fold(part))]
    return [] if said.find_classes(";".join(others)) else _aside(line, text)


def _class_title(line: int, text: str) -> list[Heading]:
    """Any mention of a class ends the one above. Several of them leave the pupils without one."""
    classes = said.find_classes(text)
    if said.SEVERAL_GRADES.search(text) or len(classes) > 1:
        return [Heading(line, {"class_label": ""})]
    is_sentence = len(text.split()) > _MAX_TITLE_WORDS and "nevsor" not in fold(text)
    return [Heading(line, {"class_label": label}, is_guess=is_sentence) for label in classes]


def _read_team(line: int, text: str, title: re.Match[str]) -> list[Entry]:
    name, members = title["before"] or title["after"] or "", title["members"] or ""
    if title["after"] and ":" in name:
        name, _, members = name.partition(":")
    elif title["after"] and len(pupils := read_pupils(line, name)) > 1:
        first, _, others = re.sub(r" [–-] |;", ",", name, count=1).partition(",")
        is_pupil = first.startswith(as_text(pupils[0].values["name"])) and (
            has_given_name(first) if pupils[4:] else not said.is_surely_team(first)
        )
        name, members = ("", name) if is_pupil else (first, others)
    heading = _team(line, name.strip() or text.partition(":")[0], is_guess=bool(title["before"]))
    return [heading, *read_pupils(line, members, expected=True)]


def _team(line: int, title: str, *, is_guess: bool) -> Heading:
    """`Sasok (5.b)` gives the members' class too. A person is never guessed to be a team."""
    values: dict[str, Cell] = {}
    parts = re.fullmatch(r"(.+?)(?: \(|, | [–-] )(.+?)\)?", title)
    if parts and said.CLASS.fullmatch(parts[2]):
        title, values["class_label"] = parts[1], parts[2]
    name = title.strip('„”"')
    is_unnamed = is_guess and (said.is_person(name) or said.ADULT.search(fold(name)))
    return Heading(line, values | {"team": f"{said.UNNAMED}{line}" if is_unnamed else name})


def _read_labelled(line: int, label: str, rest: str) -> list[Entry]:
    field, folded, text = field_of(label), fold(label), f"{label}: {rest}"
    if field == "school" and rest:
        return [Heading(line, _school(rest))]
    lists_members = field == "class_label" and has_given_name(rest)  # "B osztály: Kiss Anna"
    if field in (*CONTEXT, "grade", "code") and not lists_members:
        return [Heading(line, {field.replace("grade", "class_label"): rest})] if rest else []
    if said.CLASS.fullmatch(label):
        return [*_class_title(line, f"{label} osztály"), *read_pupils(line, text, expected=True)]
    is_adult = said.ADULT.search(folded) or _CONTACT.search(folded) or CLOSING.match(folded)
    if is_adult and not _MEMBERS.search(folded):
        return _read_adult(line, text) if said.CLASS.match(label) else _aside(line, rest, names=2)
    if not rest and re.fullmatch("(?:a )?(?:csapat ?)?tag(?:ok|jai)", folded):
        return [SkippedLine(line, f"{label}:")]
    if _REMARK.search(folded):
        return []
    if said.looks_like_name(label) and said.CLASS.fullmatch(rest):
        return [*read_pupils(line, f"{label} {rest}")]
    pupils = read_pupils(line, rest, expected=field in ("name", "player"))
    team = _team(line, label, is_guess=True)
    if "class_label" not in team.values and (titles := _class_title(line, label)):
        return [*titles, *pupils]
    name = fold(as_text(team.values["team"]))
    is_team = len(name.split()) <= 3 and not (
        field in ("name", "player") or _MEMBERS.search(folded) or said.SENTENCE_WORD.search(name)
    )
    if is_team and (len(pupils) > 1 or not rest):
        return [Heading(line, team.values, is_guess=True), *pupils]
    return [*_class_title(line, label), *pupils]


def _school(text: str) -> dict[str, Cell]:
    """`Minta Általános Iskola, Eger` names the settlement too."""
    text = text.rstrip(f"{said.WITHHELD}, ")
    match = re.fullmatch(r"(.+?)(?:, | \(| [–-] )(?:[0-9]{4} )?([^\W\d]+|Budapest[^,)]*)\)?", text)
    if match and not said.SCHOOL_WORD.search(match[2]) and fold(match[2]) not in ("ovoda", "ami"):
        return {"school": match[1], "settlement": match[2]}
    return {"school": text}

"""What one typed line says: a heading, a labelled value, pupils, or something else."""

import re

from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.headings import field_of, fields_of
from vuk_league.sheets.roster_entries import (
    SCHOOL_WORD,
    Entry,
    Heading,
    RosterEntry,
    SkippedLine,
)
from vuk_league.sheets.roster_names import (
    CLASS,
    NUMBERING,
    PLURAL,
    SENTENCE_WORD,
    SEPARATOR,
    looks_like_name,
    read_pupils,
    read_role,
)
from vuk_league.sheets.table import Cell

_MAX_LINE_LENGTH = 2000
CONTEXT = ("school", "settlement", "county", "om_code", "team", "class_label")

_EMAIL_ADDRESS = re.compile(r"(?<!\S)[^\s@]+@\S+")
BULLET = re.compile(r"^(?:[>•·*–—-] ?)+")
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
    r"\b[Aa]z? [„\"]?([A-ZÁÉÍÓÖŐÚÜŰ]\w+(?: \w+){0,2}?)[”\"]? (?:nevű )?"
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
)
_ADULT = re.compile(
    r"\b(?:\w*tanar(?:a|no|ur|uk)?|tanito(?:no|ja)?|osztalyfonok\w*|\w*pedagogus|igazgato\w*"
    r"|felkeszito\w*|kisero\w*|kapcsolattarto\w*|szulo|gondviselo\w*|teacher"
    r"|(?:edes)?a(?:ny|p)ja|a(?:ny|p)uka(?:ja)?)\b"
)
_NOT_PUPILS = re.compile(
    r"\b(?:tel|telefon\w*|mobil|e-?mail|\w*cim[e]?|cimzett|felado|targy|datum|elkuldve|kelt"
    r"|from|to|cc|subject|sent|date|phone|address|osszesen|total|letszam|megjegyzes|note)\b"
)
_MEMBERS = re.compile(
    r"\b(?:\w*tag(?:ok|jai)?|\w*(?:tanulo|jatekos|diak|versenyzo|gyerek|nevez|nevek)\w*|ui|ps|u\.i\.|p\.s\.)(?!\w)"
)


def read_line(line: int, text: str) -> list[Entry]:
    """One line's headings and pupils. Whatever is neither comes back as skipped."""
    if len(text) > _MAX_LINE_LENGTH:
        return [SkippedLine(line, text)]
    first, *more = _statements(_TEAM_SENTENCE.sub(r"\1: \2", BULLET.sub("", text)))
    entries = _read_statement(line, first)
    for statement in more:
        found = _read_statement(line, statement)
        match entries[-1:], found:
            case [RosterEntry() as pupil], [Heading() as heading]:  # "Név: Kiss Anna, osztály: 5.a"
                pupil.values.update(heading.values)
            case _:
                entries += found
    return _mentioned_team(line, text, entries) + entries


def _mentioned_team(line: int, text: str, entries: list[Entry]) -> list[Entry]:
    """A team named in passing: `Szeretném nevezni a Fürge Rókák csapatot.`"""
    names = _TEAM_MENTION.findall(text)
    if len(names) != 1 or SCHOOL_WORD.search(names[0]) or SENTENCE_WORD.search(fold(names[0])):
        return []
    is_known = any(isinstance(entry, Heading) and "team" in entry.values for entry in entries)
    return [] if is_known else [Heading(line, {"team": names[0]})]


def _statements(text: str) -> list[str]:
    """Split where a new label starts: `Iskola: Minta, település: Eger`."""
    starts = [
        label.start()
        for label in re.finditer(r"[,;.(] ?([^,;.:(]{2,25}):", text)
        if label.start() > 3
        and (
            field_of(label[1])
            or _ADULT.search(fold(label[1]))
            # A remark on a pupil: "Kiss Anna 5.a (megjegyzés: még nem biztos)".
            or (label[0][0] != "." and label[1].islower() and CLASS.search(text, 0, label.start()))
        )
    ]
    bounds = zip([-1, *starts], [*starts, len(text)], strict=True)
    return [text[start + 1 : end].strip() for start, end in bounds]


def _read_statement(line: int, text: str) -> list[Entry]:
    skipped: list[Entry] = [SkippedLine(line, text)]
    if not re.search(r"\w", text):
        return []
    if heading := CLASS.fullmatch(text.rstrip(":")):
        return [Heading(line, {"class_label": heading[1]})] if re.search(r"[^\W\d]", text) else []
    if (title := _TEAM_TITLE.fullmatch(text)) and not SENTENCE_WORD.search(
        fold(title["before"] or "")
    ):
        return _read_team(line, text, title)
    numbered = bool(NUMBERING.match(text))
    text = NUMBERING.sub("", text)
    label, colon, rest = (part.strip() for part in text.partition(":"))
    folded = fold(label)
    if role := read_role(label):
        return [Heading(line, {"team": role}), *read_pupils(line, rest, expected=True)]
    if colon:
        return _read_labelled(line, label, rest) or skipped
    text = _EMAIL_ADDRESS.sub("", text)
    if _ADULT.search(folded) or fields_of(SEPARATOR.split(text)) - {"reserve"}:
        return skipped
    if (_GREETING.match(folded) or CLOSING.match(folded)) and not CLASS.search(text):
        return skipped
    if SCHOOL_WORD.search(text) and not CLASS.search(text):
        sentence = sum(word.islower() for word in text.split()) > len(text.split()) / 3
        return skipped if sentence else [Heading(line, _school(text))]
    found = read_pupils(line, text, expected=numbered)
    if any(isinstance(entry, RosterEntry) for entry in found):
        return found
    if (title := CLASS.match(text)) and "nevsor" in folded:
        return [Heading(line, {"class_label": title[1]})]
    return skipped


def _read_team(line: int, text: str, title: re.Match[str]) -> list[Entry]:
    name, members = title["before"] or title["after"] or "", title["members"] or ""
    if title["after"]:
        pupils = [entry for entry in read_pupils(line, name) if isinstance(entry, RosterEntry)]
        if ":" in name:
            name, _, members = name.partition(":")
        elif len(pupils) > 1:
            first, _, others = re.sub(r" [–-] |;", ",", name, count=1).partition(",")
            is_pupil = first.startswith(as_text(pupils[0].values["name"])) and not PLURAL.search(
                first
            )
            name, members = ("", name) if is_pupil else (first, others)
    heading = _team(line, name.strip() or text.partition(":")[0])
    return [heading, *read_pupils(line, members, expected=True)]


def _team(line: int, title: str) -> Heading:
    """`Sasok (5.b)` and `Sasok, 5.b` give the members' class too."""
    values: dict[str, Cell] = {}
    parts = re.fullmatch(r"(.+?)(?: \(|, | [–-] )(.+?)\)?", title)
    if parts and CLASS.fullmatch(parts[2]):
        title, values["class_label"] = parts[1], parts[2]
    return Heading(line, values | {"team": title.strip('„”"')})


def _read_labelled(line: int, label: str, rest: str) -> list[Entry]:
    field, folded = field_of(label), fold(label)
    if field == "school" and rest:
        return [Heading(line, _school(rest))]
    if field in (*CONTEXT, "grade", "code"):
        return [Heading(line, {field.replace("grade", "class_label"): rest})] if rest else []
    if heading := CLASS.fullmatch(label):
        return [
            Heading(line, {"class_label": heading[1]}),
            *read_pupils(line, rest, expected=True),
        ]
    if _ADULT.search(folded) or _NOT_PUPILS.search(folded) or CLOSING.match(folded):
        return []
    if looks_like_name(label) and CLASS.fullmatch(rest):
        return read_pupils(line, f"{label} {rest}")
    if field in ("name", "player") or _MEMBERS.search(folded):
        return read_pupils(line, rest, expected=field is not None)
    pupils = read_pupils(line, rest)
    count = sum(isinstance(entry, RosterEntry) for entry in pupils)
    team = _team(line, label)
    name = fold(as_text(team.values["team"]))
    if len(name.split()) <= 3 and not SENTENCE_WORD.search(name) and (count > 1 or not rest):
        return [team, *pupils]
    return [SkippedLine(line, label), *pupils] if count else []


def _school(text: str) -> dict[str, Cell]:
    """`Minta Általános Iskola, Eger` names the settlement too."""
    match = re.fullmatch(r"(.+?)(?:, | \(| [–-] )(?:[0-9]{4} )?([^\W\d]+|Budapest[^,)]*)\)?", text)
    if match and not SCHOOL_WORD.search(match[2]) and fold(match[2]) not in ("ovoda", "ami"):
        return {"school": match[1], "settlement": match[2]}
    return {"school": text}

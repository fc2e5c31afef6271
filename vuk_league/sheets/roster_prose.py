"""Pupils from typed lines and e-mails, where there are no columns to go by."""

import re
from collections.abc import Iterator, Sequence

from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import as_text, fold
from vuk_league.sheets.headings import field_of, fields_of
from vuk_league.sheets.roster_entries import (
    INDIVIDUAL,
    RESERVE,
    SCHOOL_WORD,
    Entry,
    Heading,
    Pupil,
    SkippedLine,
)
from vuk_league.sheets.table import Cell, Row

_MAX_LINE_LENGTH = 2000
_CONTEXT = ("school", "settlement", "county", "om_code", "team", "class_label")

_SECTION = r"(?:k?ny|ajtp|ajkp|[a-z])(?:-s)?(?![\w-])"
_YEAR_WORD = r"(?:oszt[aá]ly\w*|oszt\b\.?|o\b\.?|[eé]vfolyam\w*|[eé]vf\b\.?)"
_ORDINAL = r"(?:első|második|harmadik|negyedik|ötödik|hatodik|hetedik|nyolcadik|kilencedik|tizedik|tizenegyedik|tizenkettedik)"  # noqa: E501
_CLASS = re.compile(
    rf"(?<![\w./+:-])((?:(?:grade|year|class) )?(?:[0-9]{{1,2}}/)?[0-9]{{1,2}}(?![0-9]|[.:/-][0-9])"
    rf"(?:th\b|\.? ?/? ?{_SECTION}\.?|\.|(?![\w-]))"
    rf"|(?-i:[IVX]{{1,4}})(?:[./] ?{_SECTION}|\.(?= ?{_YEAR_WORD}| ?$))"
    rf"|{_ORDINAL}(?:[eo]?s\b|(?= {_YEAR_WORD}|\)|$))(?: {_SECTION})?)"
    rf"(?: ?{_YEAR_WORD}(?: tanul\w+)?)?",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[>•·*–—-] ?)+")
_NUMBERING = re.compile(
    rf"^(?:\(?[0-9]{{1,3}}(?:\.\)|\.?[,;]|[).:]| -| –| )|[a-z]\))(?![0-9]) ?"
    rf"(?!/|{_YEAR_WORD}|(?-i:[a-z])\b|{_SECTION}(?:[:,]|$| {_YEAR_WORD})|(?<! ){_SECTION})(?=\S)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[,;()]|\s[–—-]\s|\s(?:és|and|valamint|illetve)\s|^\s*(?:és|and)\s")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")
_PARTICLES = {"de", "da", "di", "van", "von", "der", "al", "el", "bin", "ifj.", "id.", "dr."}
_PLURAL = re.compile(r"[aáeéoóöőuú]k$")
_CODE = re.compile(r"\b[1-9][0-9]{5,6}\b")
_TEAM_TITLE = re.compile(
    r"(?:(?:[0-9]+|[IVX]+)\.? ?|(?:az? )?(?:első|második|harmadik|negyedik|másik) )?"
    r"(?:az? )?(?:csapat(?:unk)?(?: ?n[eé]ve?)?|team(?: name)?)(?: ?(?:[0-9]+|[A-Z])\b\.?)?"
    r"(?: ?[:–-] ?(?P<after>.*))?"
    r"|(?:az? )?(?P<before>[^,:]{1,40}?)(?: nevű)? (?:csapat|csapata|team)(?: tagjai)?(?::(?P<members>.*))?",
    re.IGNORECASE,
)

# These are matched against folded text.
_GREETING = re.compile(
    r"(?:tisztelt|dear|jo (?:napot|reggelt|estet)|szia\w*|hello|hi)\b|kedves .*(?:[!,]$|szervezo|kiado|vuk)"
)
_CLOSING = re.compile(
    r"(?:\w+ )?(?:udvozlettel|udv|koszonettel|tisztelettel|koszonom|koszonjuk|regards|sincerely"
    r"|thanks|thank you|wishes)(?: szepen)?(?:$|[,.:!])|udvozlettel\b|udv\b|koszonettel\b"
)
_ADULT = re.compile(
    r"\b(?:\w*tanar(?:a|no|ur|uk)?|tanito(?:no|ja)?|osztalyfonok\w*|\w*pedagogus|igazgato\w*"
    r"|felkeszito\w*|kisero\w*|kapcsolattarto\w*|szulo|edesanyja|anyja|gondviselo\w*|teacher)\b"
)
_NOT_PUPILS = re.compile(
    r"\b(?:tel|telefon\w*|mobil|e-?mail|\w*cim[e]?|cimzett|felado|targy|datum|elkuldve|kelt"
    r"|from|to|cc|subject|sent|date|phone|address|osszesen|total|letszam)\b"
)
_SENTENCE_WORD = re.compile(
    r"\b(?:a|az|es|is|hogy|the|our|we|my|please|szeretn\w+|nevez(?:es\w*|em|zuk|ni|unk)|kerem|kerjuk"
    r"|koszon\w+|\w*nevsor\w*|\w*lista|\w*verseny\w*|jelentkez\w+|tanev\w*|vadak ura|vuk|liga"
    r"|tagjai|kovetkezo\w*|alabbi\w*|csapat\w*|tanulo\w*|iphone\w*|utca|ut)\b(?!\.\s)"
)
_RESERVE = re.compile(r"tartalek\w*(?: jatekos\w*)?|reserves?")
_INDIVIDUAL = re.compile(r"egyeni\w*(?: \w+)?|individuals?")
_MEMBERS = re.compile(
    r"\b(?:\w*tag(?:ok|jai)?|\w*(?:tanulo|jatekos|diak|versenyzo|gyerek|nevez|nevek)\w*|ui|ps|u\.i\.|p\.s\.)(?!\w)"
)


def read_prose(rows: Sequence[Row], delimiter: str = "") -> list[Entry]:
    entries: list[Entry] = []
    in_signature = seen_pupil = False
    for row in rows:
        text = _join(row, delimiter)
        found = read_line(row.line, text)
        if seen_pupil and _CLOSING.match(fold(_BULLET.sub("", text))):
            in_signature = True
        elif any(isinstance(entry, Heading) and "school" not in entry.values for entry in found):
            in_signature = False
        if in_signature and any(_lacks_class(entry) for entry in found):
            found = [SkippedLine(row.line, text)]
        seen_pupil = seen_pupil or any(isinstance(entry, Pupil) for entry in found)
        entries += found
    return _hoist_afterthoughts(_promote_team_names(entries))


def read_line(line: int, text: str) -> list[Entry]:
    """One line's headings and pupils. Whatever is neither comes back as skipped."""
    if len(text) > _MAX_LINE_LENGTH:
        return [SkippedLine(line, text)]
    first, *more = _statements(_BULLET.sub("", text))
    entries = _read_statement(line, first)
    for statement in more:
        found = _read_statement(line, statement)
        match entries[-1:], found:
            case [Pupil() as pupil], [Heading() as heading]:  # "Név: Kiss Anna, osztály: 5.a"
                pupil.values.update(heading.values)
            case _:
                entries += found
    return entries


def looks_like_name(text: str, *, min_words: int = 2) -> bool:
    parts = text.split()
    return (
        min_words <= len(parts) <= 6
        and all(_NAME_WORD.fullmatch(part) for part in parts)
        and (all(p[0].isupper() or p in _PARTICLES for p in parts) or len(parts) <= 3)
        and not _SENTENCE_WORD.search(fold(text))
        and not SCHOOL_WORD.search(text)
    )


def _join(row: Row, delimiter: str) -> str:
    cells = [text for cell in row.cells if (text := as_text(cell))]
    if len(cells) > 1 and (cells[0].endswith(":") or field_of(cells[0]) in _CONTEXT):
        return f"{cells[0].rstrip(':')}: {', '.join(cells[1:])}"
    return (", " if delimiter == "," else "; ").join(cells)


def _statements(text: str) -> list[str]:
    """Split where a new label starts: `Iskola: Minta, település: Eger`."""
    starts = [
        label.start()
        for label in re.finditer(r"[,;.(] ?([^,;.:(]{2,25}):", text)
        if label.start() > 3 and (field_of(label[1]) or _ADULT.search(fold(label[1])))
    ]
    bounds = zip([-1, *starts], [*starts, len(text)], strict=True)
    return [text[start + 1 : end].strip() for start, end in bounds]


def _read_statement(line: int, text: str) -> list[Entry]:
    skipped: list[Entry] = [SkippedLine(line, text)]
    if not re.search(r"\w", text):
        return []
    if heading := _CLASS.fullmatch(text.rstrip(":")):
        return [Heading(line, {"class_label": heading[1]})] if re.search(r"[^\W\d]", text) else []
    if (title := _TEAM_TITLE.fullmatch(text)) and not _SENTENCE_WORD.search(
        fold(title["before"] or "")
    ):
        return _read_team(line, text, title)
    numbered = bool(_NUMBERING.match(text))
    text = _NUMBERING.sub("", text)
    label, colon, rest = (part.strip() for part in text.partition(":"))
    folded = fold(label)
    if _RESERVE.fullmatch(folded) or _INDIVIDUAL.fullmatch(folded):
        team = RESERVE if _RESERVE.fullmatch(folded) else INDIVIDUAL
        return [Heading(line, {"team": team}), *_read_pupils(line, rest, expected=True)]
    if colon:
        return _read_labelled(line, label, rest) or skipped
    if _ADULT.search(folded) or "@" in text or fields_of(_SEPARATOR.split(text)):
        return skipped
    if (_GREETING.match(folded) or _CLOSING.match(folded)) and not _CLASS.search(text):
        return skipped
    if SCHOOL_WORD.search(text) and not _CLASS.search(text):
        sentence = sum(word.islower() for word in text.split()) > len(text.split()) / 3
        return skipped if sentence else [Heading(line, _school(text))]
    found = _read_pupils(line, text, expected=numbered)
    if any(isinstance(entry, Pupil) for entry in found):
        return found
    if (title := _CLASS.match(text)) and "nevsor" in folded:
        return [Heading(line, {"class_label": title[1]})]
    return skipped


def _read_team(line: int, text: str, title: re.Match[str]) -> list[Entry]:
    name, members = title["before"] or title["after"] or "", title["members"] or ""
    if title["after"]:
        pupils = [entry for entry in _read_pupils(line, name) if isinstance(entry, Pupil)]
        if ":" in name:
            name, _, members = name.partition(":")
        elif len(pupils) > 1:
            first, _, others = re.sub(r" [–-] |;", ",", name, count=1).partition(",")
            is_pupil = first.startswith(as_text(pupils[0].values["name"])) and not _PLURAL.search(
                first
            )
            name, members = ("", name) if is_pupil else (first, others)
    values: dict[str, Cell] = {}
    if (bracket := re.fullmatch(r"(.+) \((.+)\)", name)) and _CLASS.fullmatch(bracket[2]):
        name, values["class_label"] = bracket[1], bracket[2]
    values["team"] = name.strip().strip('„”"') or text.partition(":")[0]
    return [Heading(line, values), *_read_pupils(line, members, expected=True)]


def _read_labelled(line: int, label: str, rest: str) -> list[Entry]:
    field, folded = field_of(label), fold(label)
    if field == "school" and rest:
        return [Heading(line, _school(rest))]
    if field in (*_CONTEXT, "grade", "code"):
        return [Heading(line, {field.replace("grade", "class_label"): rest})] if rest else []
    if heading := _CLASS.fullmatch(label):
        return [
            Heading(line, {"class_label": heading[1]}),
            *_read_pupils(line, rest, expected=True),
        ]
    if _ADULT.search(folded) or _NOT_PUPILS.search(folded) or _CLOSING.match(folded):
        return []
    if looks_like_name(label) and _CLASS.fullmatch(rest):
        return _read_pupils(line, f"{label} {rest}")
    if field in ("name", "player") or _MEMBERS.search(folded):
        return _read_pupils(line, rest, expected=field is not None)
    pupils = _read_pupils(line, rest)
    count = sum(isinstance(entry, Pupil) for entry in pupils)
    if len(label.split()) <= 3 and not _SENTENCE_WORD.search(folded) and (count > 1 or not rest):
        return [Heading(line, {"team": label}), *pupils]
    return [SkippedLine(line, label), *pupils] if count else []


def _school(text: str) -> dict[str, Cell]:
    """`Minta Általános Iskola, Eger` names the settlement too."""
    match = re.fullmatch(r"(.+?)(?:, | \(| [–-] )(?:[0-9]{4} )?([^\W\d]+|Budapest[^,)]*)\)?", text)
    if match and not SCHOOL_WORD.search(match[2]) and fold(match[2]) not in ("ovoda", "ami"):
        return {"school": match[1], "settlement": match[2]}
    return {"school": text}


def _read_pupils(line: int, text: str, *, expected: bool = False) -> list[Entry]:
    """Names with what follows each. Where a pupil is `expected`, any text is offered as one."""
    entries: list[Entry] = []
    pupils: list[Pupil] = []
    leading_class = ""
    pieces = list(_pieces(text))
    for index, (piece, is_class) in enumerate(pieces):
        last = pupils[-1].values if pupils else {}
        before_class = index + 1 < len(pieces) and pieces[index + 1][1]
        if is_class and (leading_class or not pupils):
            leading_class = piece
        elif is_class:
            for pupil in pupils:
                pupil.values.setdefault("class_label", piece)
        elif last and _CODE.fullmatch(piece):
            last["code"] = piece
        elif (last and (_RESERVE.fullmatch(fold(piece)) or _INDIVIDUAL.fullmatch(fold(piece)))) or (
            "class_label" in last
            and not before_class
            and len(pupils) == 1
            and _PLURAL.search(piece)
            and piece[0].isupper()
        ):
            last["team"] = piece
        elif found := _as_pupil(
            line, piece, likely=before_class or (expected and not pupils), alone=len(pieces) == 1
        ):
            if leading_class:
                found.values["class_label"] = leading_class
            pupils.append(found)
            entries.append(found)
        else:
            entries.append(SkippedLine(line, piece))
    return entries


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    text = re.sub(r"(?<=[,;] )[0-9]{1,2}[.)] (?=[^\W\d]{2,} [^\W\d])(?!oszt|évf)", "", text)
    for index, part in enumerate(_CLASS.split(re.sub(r"(?<=[^\W\d]{2})-(?=[0-9])", " ", text))):
        if index % 2:
            yield part, True
            continue
        for piece in _SEPARATOR.split(_CODE.sub(r";\g<0>;", part)):
            if piece := piece.strip(' .:–—-"„”'):
                yield piece, False


def _as_pupil(line: int, piece: str, *, likely: bool, alone: bool) -> Pupil | None:
    capitalised = all(word[0].isupper() or word in _PARTICLES for word in piece.split())
    if looks_like_name(piece) and (capitalised or likely or alone):
        return Pupil(line, {"name": piece})
    if likely and _SENTENCE_WORD.search(fold(piece)):
        # "Szeretném nevezni Kiss Annát, 7.b": the name is there, but perhaps with an ending.
        runs = re.findall(r"(?:[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d]+[ -]?){2,}", piece)
        names = [run.strip() for run in runs if looks_like_name(run)]
        if not names:
            return None
        piece = names[-1]
    elif not (likely or (alone and looks_like_name(piece, min_words=1))):
        return None
    if not re.search(r"[^\W\d]{2}", piece) or (piece.islower() and " " not in piece):
        return None
    return Pupil(line, {"name": piece}, {"name": problem("name_doubtful", value=piece)})


def _lacks_class(entry: Entry) -> bool:
    return isinstance(entry, Pupil) and "class_label" not in entry.values


def _promote_team_names(entries: list[Entry]) -> list[Entry]:
    """A bare `Sasok` or `Fürge Rókák` above four full names is their team, not a fifth pupil."""
    for index, entry in enumerate(entries):
        if not isinstance(entry, Pupil) or entry.values.keys() != {"name"}:
            continue
        name = as_text(entry.values["name"])
        members = [
            member
            for member in entries[index + 1 : index + 5]
            if isinstance(member, Pupil) and " " in as_text(member.values["name"])
        ]
        if len(members) < 4 or not _PLURAL.search(name):
            continue
        if " " not in name or not any(map(_lacks_class, members)):
            entries[index] = Heading(entry.line, {"team": name})
    return entries


def _hoist_afterthoughts(entries: list[Entry]) -> list[Entry]:
    """A school or team that is named only after the last pupil, as in a signature, is theirs."""
    last = max((i for i, entry in enumerate(entries) if isinstance(entry, Pupil)), default=-1)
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

"""Names and classes within a run of text: `Kiss Anna 5.a és Nagy Béla (6.b)`."""

import re
from collections.abc import Iterator

from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import fold
from vuk_league.sheets.roster_entries import (
    INDIVIDUAL,
    RESERVE,
    SCHOOL_WORD,
    Entry,
    RosterEntry,
    SkippedLine,
)

_SECTION = r"(?:k?ny|ajtp|ajkp|[a-z])(?:-s)?(?![\w'’-])"
_YEAR_WORD = r"(?:oszt[aá]ly\w*|oszt\b\.?|o(?![\w'’])\.?|[eé]vfolyam\w*|[eé]vf\b\.?|grade\b)"
_ORDINAL = (
    r"(?:első|második|harmadik|negyedik|ötödik|hatodik|hetedik|nyolcadik|kilencedik|tizedik"
    r"|tizenegyedik|tizenkettedik)"
)
# A number before an ordinary word counts something: "2 csapattal", "3. alkalommal".
_NOT_COUNTING = rf"(?= ?{_YEAR_WORD}| és | tartal|(?! ?(?-i:[a-záéíóöőúüű])))"
CLASS = re.compile(
    rf"(?<![\w./+:-])((?:(?:grade|year|class) )?(?:[0-9]{{1,2}}/)?[0-9]{{1,2}}(?![0-9]|[.:/-][0-9])"
    rf"(?:th\b|\.? ?/? ?{_SECTION}\.?|(?:\.|(?![\w.-])){_NOT_COUNTING})"
    rf"|(?-i:[IVX]{{1,4}})(?:[./] ?{_SECTION}|\.(?= ?{_YEAR_WORD}| ?$))"
    rf"|{_ORDINAL}(?:[eo]?s\b|(?= {_YEAR_WORD}|\)|$))(?: {_SECTION})?)"
    rf"(?: ?{_YEAR_WORD})?(?: tanul\w+)?",
    re.IGNORECASE,
)
NUMBERING = re.compile(
    rf"^(?:\(?[0-9]{{1,3}}(?:\.\)|\.?[,;]|[).:]| -| –| )|[a-z]\))(?![0-9]) ?"
    rf"(?!/|{_YEAR_WORD}|(?-i:[a-z])\b|{_SECTION}(?:[:,]|$| {_YEAR_WORD})|(?<! ){_SECTION})(?=\S)",
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"[,;()]|\s[–—-]\s|\s(?:és|and|valamint|illetve)\s|^\s*(?:és|and)\s")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")
_PARTICLES = {"de", "da", "di", "van", "von", "der", "al", "el", "bin", "ifj", "id", "dr"}
PLURAL = re.compile(r"[aáeéoóöőuú]k$")
_CODE = re.compile(r"\b[1-9][0-9]{5,6}\b")
SENTENCE_WORD = re.compile(
    r"\b(?:a|az|es|is|hogy|the|our|we|my|please|szeretn\w+|nevez(?:es\w*|em|zuk|ni|unk)|kerem|kerjuk"
    r"|koszon\w+|\w*nevsor\w*|\w*lista|\w*verseny\w*|jelentkez\w+|tanev\w*|vadak ura|vuk l\w+"
    r"|tagjai|kovetkezo\w*|alabbi\w*|csapat\w*|tanulo\w*|iphone\w*|utca|(?<=i )ut)\b(?!\.\s)"
)
_ROLES = {
    RESERVE: re.compile(r"tartalek\w*(?: jatekos\w*)?|reserves?"),
    INDIVIDUAL: re.compile(r"egyeni\w*(?: \w+)?|individuals?"),
}


def looks_like_name(text: str, *, min_words: int = 2) -> bool:
    parts = text.split()
    return (
        min_words <= len(parts) <= 6
        and all(_NAME_WORD.fullmatch(part) for part in parts)
        and (all(p[0].isupper() or p.rstrip(".") in _PARTICLES for p in parts) or len(parts) <= 4)
        and not SENTENCE_WORD.search(fold(text))
        and not SCHOOL_WORD.search(text)
    )


def read_role(text: str) -> str:
    return next((role for role, said in _ROLES.items() if said.fullmatch(fold(text))), "")


def read_pupils(line: int, text: str, *, expected: bool = False) -> list[Entry]:
    """Names with what follows each. Where a pupil is `expected`, any text is offered as one."""
    entries: list[Entry] = []
    pupils: list[RosterEntry] = []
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
        elif last and read_role(piece):
            last["team"] = read_role(piece)
        elif last and SCHOOL_WORD.search(piece) and piece[0].isupper():
            last["school"] = piece
        elif (
            "class_label" in last
            and not before_class
            and len(pupils) == 1
            and PLURAL.search(piece)
            and piece[0].isupper()
        ):
            last["team"] = piece
        elif found := _as_pupil(
            line, piece, likely=before_class or (expected and not pupils), alone=len(pieces) == 1
        ):
            if entries and not pupils:  # within a sentence, the name may have an ending
                found.problems["name"] = problem("name_doubtful", value=found.values["name"])
            if leading_class:
                found.values["class_label"] = leading_class
            pupils.append(found)
            entries.append(found)
        else:
            entries.append(SkippedLine(line, piece))
    return entries


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    text = re.sub(r"(?<=[,;] )[0-9]{1,2}[.)] (?=[^\W\d]{2,} [^\W\d])(?!oszt|évf)", "", text)
    for index, part in enumerate(CLASS.split(re.sub(r"(?<=[^\W\d]{2})-(?=[0-9])", " ", text))):
        if index % 2:
            yield part, True
            continue
        for piece in SEPARATOR.split(_CODE.sub(r";\g<0>;", part)):
            if piece := piece.strip(' .:–—-"„”'):
                yield piece, False


def _as_pupil(line: int, piece: str, *, likely: bool, alone: bool) -> RosterEntry | None:
    capitalised = all(word[0].isupper() or word.rstrip(".") in _PARTICLES for word in piece.split())
    carelessly_typed = (likely or alone) and (len(piece.split()) == 2 or piece[1:].islower())
    if looks_like_name(piece) and (capitalised or carelessly_typed):
        return RosterEntry(line, {"name": piece})
    if re.search("[0-9]{4}", piece) or not re.search(r"[^\W\d]{2}", piece):
        return None
    if likely and (SENTENCE_WORD.search(fold(piece)) or re.search(r" [a-zé]+ [A-ZÁÉÖ]", piece)):
        # "Szeretném nevezni Kiss Annát, 7.b": the name is there, but perhaps with an ending.
        runs = re.findall(r"(?:\b[A-ZÁÉÍÓÖŐÚÜŰ][^\W\d]+\b[ -]?){2,}", piece)
        piece = next((run.strip() for run in reversed(runs) if looks_like_name(run)), "")
    elif not (likely or (alone and looks_like_name(piece, min_words=1))):
        return None
    if not piece or (piece.islower() and " " not in piece):
        return None
    return RosterEntry(line, {"name": piece}, {"name": problem("name_doubtful", value=piece)})

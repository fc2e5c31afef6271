"""Pupils within a run of text: `Kiss Anna 5.a és Nagy Béla (6.b)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vuk_league.hungarian.people import has_given_name
from vuk_league.hungarian.problems import problem
from vuk_league.hungarian.text import fold
from vuk_league.sheets import roster_words as said
from vuk_league.sheets.roster_entries import RosterEntry


class _Piece(NamedTuple):
    text: str
    is_class: bool = False
    closes: bool = False
    """A class that is written onto the name before it, with no name straight after."""


def read_pupils(line: int, text: str, *, expected: bool = False) -> list[RosterEntry]:
    """Names with what belongs to each. Where a pupil is `expected`, any text is offered as one.

    If the text opens with a class, classes come before their names; otherwise they come after.
    """
    pupils: list[RosterEntry] = []
    pieces = list(_pieces(text))
    leading_class, in_sentence = "", False
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        last = pupils[-1].values if pupils else {}
        before_class = bool(following and following.is_class)
        ends_row = len(pupils) == 1 and "class_label" in last and not before_class
        if piece.is_class and leading_class and last and (piece.closes or not following):
            last["class_label"] = piece.text
        elif piece.is_class and (leading_class or not pupils):
            leading_class = piece.text
        elif piece.is_class:
            _share_class(pupils, piece.text)
        elif last and (field := _detail(piece.text, ends_row)):
            last[field] = said.read_role(piece.text) or piece.text
        elif last and has_given_name(str(last["name"])) and _is_aside(piece.text, text, following):
            continue
        elif name := _name_in(
            piece.text,
            likely=before_class or (expected and not pupils),
            alone=len(pieces) == 1 and said.WITHHELD not in text,
        ):
            pupil = RosterEntry(line, {"name": name})
            # Within a sentence, the name may have an ending: "Kiss Annát".
            if name != piece.text or (in_sentence and not pupils) or not _is_whole_name(name):
                pupil.problems["name"] = problem("name_doubtful", value=name)
            if leading_class:
                pupil.values["class_label"] = leading_class
            pupils.append(pupil)
        else:
            in_sentence = True
    return pupils


def _pieces(text: str) -> Iterator[_Piece]:
    text = re.sub(r"(?<=[,;] )[0-9]{1,2}[.)] (?=[^\W\d]{2,} [^\W\d])(?!oszt|évf)", "", text)
    parts = [*said.CLASS.split(re.sub(r"(?<=[^\W\d]{2})-(?=[0-9])", " ", text))]
    for index, part in enumerate(parts):
        if index % 2:
            is_apart = parts[index - 1].rstrip().endswith((",", ";"))
            yield _Piece(part, True, not is_apart and parts[index + 1].startswith((",", ";", ")")))
            continue
        for piece in said.SEPARATOR.split(said.CODE.sub(r";\g<0>;", part)):
            if piece := piece.strip(' .:–—-"„”'):
                yield _Piece(piece)


def _share_class(pupils: list[RosterEntry], label: str) -> None:
    for pupil in pupils:
        if "class_label" not in pupil.values:
            pupil.values["class_label"] = label
            if pupil is not pupils[-1]:
                pupil.guesses["class_label"] = problem("class_inherited")


def _detail(text: str, ends_row: bool) -> str:
    """The field of the last pupil that this fills, if any."""
    if said.CODE.fullmatch(text):
        return "code"
    if said.read_role(text):
        return "team"
    if said.SCHOOL_WORD.search(text) and text[0].isupper():
        return "school"
    is_team = said.is_surely_team(text) or (" " not in text and said.may_be_team(text))
    return "team" if ends_row and text[0].isupper() and is_team else ""


def _is_aside(piece: str, text: str, following: _Piece | None) -> bool:
    """After a pupil: a nickname in brackets, a teacher, or a mother beside the birth date."""
    is_adult = piece[0].islower() and said.ADULT.match(fold(piece))
    is_mother = f"{said.WITHHELD} {piece}" in text and not (following and following.is_class)
    return f"({piece}" in text or bool(is_adult) or is_mother


def _name_in(text: str, *, likely: bool, alone: bool) -> str:
    if said.looks_like_name(text) and (likely or alone or _is_whole_name(text)):
        return text
    if re.search("[0-9]{4}", text) or not re.search(r"[^\W\d]{2}", text):
        return ""
    is_prose = said.SENTENCE_WORD.search(fold(text)) or said.SCHOOL_WORD.search(text)
    if likely and (is_prose or re.search(r" [a-zé]+ [A-ZÁÉÖ]", text)):
        return next((name for name in reversed(said.find_names(text)) if " " in name), "")
    is_offered = likely or (alone and said.looks_like_name(text, min_words=1))
    return text if is_offered and not (text.islower() and " " not in text) else ""


def _is_whole_name(text: str) -> bool:
    """Without capitals, only a given name tells it from other words."""
    *before, last = text.split()
    is_reversed = text.islower() and len(before) == 1 and has_given_name(text)
    is_known = said.is_capitalised(text) or has_given_name(last) or is_reversed
    return is_known and len(last) > 1 and said.looks_like_name(text)

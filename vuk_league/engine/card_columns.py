"""What the columns of a sheet of cards hold, and what a bare number in one means."""

import re
from collections.abc import Sequence
from functools import lru_cache

from vuk_league.engine.vocabulary import DIETS, EFFECTS, GROUPS, KINDS, MEANINGS, MODIFIERS, TRAITS
from vuk_league.hungarian.text import as_text, fold

# "Ár" is not a card's cost. Like the expedition marks, it is for other games (rulebook, page 3).
_SPELLINGS = {
    "number": "sorszam, szam, ssz, lapszam, number, no, card number, id, #",
    "name": "nev, neve, lap, lap neve, kartya, kartya neve, name, card, card name",
    "cost": "koltseg, cost, ap, akciopont, action points, koltseg (ap), cost (ap), ar (ap)",
    "km2": "km2, km², koltseg (km2), koltseg (km²), cost (km2), cost (km²)",
    "towers": "bastya, bastyak, towers",
    "strength": "ero, ereje, az allat ereje, strength",
    "price": "ar, price",
    "remark": "megjegyzes, leiras, note, notes, remark, remarks, comment, comments, "
    "description, expedicio, expedicios pontszam, expedicios pont, expedicios jel, expedition, "
    "expedition points",
    "phrases": "adatok, tipus, fajta, csoport, allatcsoport, taplalkozas, tulajdonsag, "
    "tulajdonsagok, kulonleges tulajdonsagok, hatas, egyeb, phrases, kind, type, group, diet, "
    "traits, effect, effects, other",
}
HEADINGS = {role: spellings.split(", ")[0] for role, spellings in _SPELLINGS.items()}
"""A heading for each role. Any other role is a word of the phrases, and its own heading."""
COSTS = {"cost": "Ap", "km2": "km2", "towers": "towers"}

_LEVELS = ("sight", "hearing", "smell", "venom", "builds", "poisons", "cures")
_BONUSES = ("attack", "defence", "income")
_WORDS = {*KINDS, *GROUPS, *DIETS, *TRAITS, *MODIFIERS, *EFFECTS} - {"land", "grants"}
_ROLES = {spelling: word for spelling, word in MEANINGS.items() if word in _WORDS} | {
    spelling: role for role, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")
}
_NUMBER = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_BONUS = re.compile(r"[-+−–] ?[0-9]+")
_COST = re.compile(r"[0-9]+ ?(?:ap|km2|km²|bastya|towers?)")
_YES = ("x", "i", "igen", "igaz", "van", "y", "yes", "true", "✓", "✔")
_NO = ("0", "n", "nem", "hamis", "nincs", "no", "false")


@lru_cache(maxsize=1024)
def role_of(heading: str) -> str | None:
    """None for a heading that is not known. Its cells are taken for phrases."""
    folded = fold(heading).rstrip(".:*").strip()
    return _ROLES.get(folded) or _ROLES.get(re.sub(r" ?\([0-9 –-]+\)$", "", folded))


def is_header(cells: Sequence[str], *, after: Sequence[str] | None) -> bool:
    """`after` the first headings, it takes more than a card called "Lap" to make new ones."""
    roles = list(map(role_of, cells))
    if "name" not in roles:
        return False
    if after is None or roles == list(map(role_of, after)):
        return True
    return len(_SPELLINGS.keys() & roles) > 1 and not any(map(is_number, cells))


def whole_number(cell: object) -> int | None:
    match = _NUMBER.fullmatch(as_text(cell))
    return int(match[1]) if match else None


def is_number(cell: object) -> bool:
    return whole_number(cell) is not None


def as_phrases(cell: str, role: str | None) -> str:
    """The cell in the words of a card: 3 under "Látás" is `sight 3`, and 0 there is nothing."""
    number, folded = whole_number(cell), fold(cell)
    if role == "price":
        return cell if _COST.fullmatch(folded) else ""
    if number is not None and role in COSTS:
        return f"{number} {COSTS[role]}"
    if number is not None and role == "strength":
        return f"strength {number}"
    if role is None or role in _SPELLINGS:
        return cell
    if number == 0 or folded in _NO:
        return ""
    if role in _BONUSES and (number or _BONUS.fullmatch(cell)):
        return f"{role} {f'+{number}' if number else cell}"
    if number and (number > 1 or role in _LEVELS):
        return f"{role} {number}"
    return role if number or folded in _YES else cell

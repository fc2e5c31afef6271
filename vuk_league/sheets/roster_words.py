"""What a few words of a class list are: a class, a name, a team, an adult, a way to reach one."""

import re

from vuk_league.hungarian.people import PARTICLES, has_given_name
from vuk_league.hungarian.text import fold, words

RESERVE = "tartalék"
INDIVIDUAL = "egyéni"
TICKS = frozenset({"x", "i", "igen", "1", "igaz", "y", "yes", "true", "tartalek", "reserve"})
WITHHELD = "…"
"""Stands for something private in what is kept of a list."""
UNNAMED = "⁇"
"""Begins the stand-in name of a team that has none, or only a person's."""

CAPITAL = "[A-ZÁÉÍÓÖŐÚÜŰ]"
_SECTION = r"(?:k?ny|ajtp|ajkp|[a-z])(?:-s)?(?=-?b[óő]l\b|-b[ae]n?\b|-[aeo]?s[oe]k\b|(?![\w'’-]))"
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
    rf"|{_ORDINAL}(?:[eo]?s(?=[eo]k\b|\b)|(?=b[óő]l\b| {_YEAR_WORD}|\)|$))(?: {_SECTION})?)"
    rf"(?:-?(?:b[óő]l|b[ae]n?|[aeo]?s?[eo]k)\b)?(?: ?{_YEAR_WORD})?(?: tanul\w+)?",
    re.IGNORECASE,
)
SEVERAL_GRADES = re.compile(
    rf"\b[0-9]{{1,2}}\.? ?(?:[–-]|és) ?[0-9]{{1,2}}\.? ?{_YEAR_WORD}"
    r"|\b(?:alsós|felsős|gimnazist|középiskolás)\w*|\b(?:alsó|felső) tagozat",
    re.IGNORECASE,
)
NUMBERING = re.compile(
    rf"^(?:\(?[0-9]{{1,3}}(?:\.\)|\.?[,;]|[).:]| -| –| )|[a-z]\)|(?-i:I+|IV|VI+)\. )(?![0-9]) ?"
    rf"(?!/|{_YEAR_WORD}|(?-i:[a-z])\b|{_SECTION}(?:[:,]|$| \(| {_YEAR_WORD})|(?<! ){_SECTION})"
    r"(?=\S)",
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"[,;()…]|\s[–—/+&-]\s|\s(?:és|and|valamint|illetve)\s|^\s*(?:és|and)\s")
CODE = re.compile(r"\b[1-9][0-9]{5,6}\b")
SCHOOL_WORD = re.compile(
    r"iskol|\bisk\b|gimn|technikum|koll[eé]gium|l[ií]ceum|school|\bÁMK\b", re.IGNORECASE
)
_CAPITALISED = r"(?<![\w'’-])(?![a-zß-ÿőű])[^\W\d_][\w'’-]{0,40}"
_PRIVATE = re.compile(
    r"(?<![^\s,;<(])[^\s@,;<(]+@[^\s,;]+|\b(?:https?://|www\.)\S+|\b[0-9]{9,11}\b"
    r"|(?:\+36|\b06)(?:[ /()-]*[0-9]){8,9}\b"
    r"|\b(?:19|20)[0-9]{2}[./-] ?(?:[0-9]{1,2}[./-]|[^\W\d]+\.?) ?[0-9]{1,2}\b\.?"
    rf"|(?:{_CAPITALISED} ){{1,2}}(?i:u\.?|utca|út|útja|tér|tere|krt\.?|körút|köz|sor|sétány|park"
    r"|fasor|rakpart|dűlő|ltp\.?) ?[0-9][^,;]{0,20}|\bPf\.?:? ?[0-9]+"
    r"|(?i:\b(?:(?:édes)?(?:anyja|apja)|születési|szül\.|TAJ|lakcím\w*)(?: \w+){0,2}:)[^,;)]+"
)

# These are matched against folded text.
SENTENCE_WORD = re.compile(
    r"\b(?:a|az|es|is|hogy|the|our|we|my|please|szeretn\w+|nevez(?:es\w*|em|zuk|ni|unk)|ker(?:em|juk|unk)"
    r"|koszon\w+|\w*nevsor\w*|\w*lista|\w*verseny\w*|jelentkez\w+|tanev\w*|vadak ura|vuk l\w+"
    r"|tagjai|kovetkezo\w*|alabbi\w*|csapat\w*|tanulo\w*|iphone\w*|utca|(?<=i )ut|osztaly\w*"
    r"|szakkor\w*|kupa|fordulo|bajnoksag|korcsoport|kategoria|tovabba|indul\w*|egyeniben|meg"
    r"|plusz)\b(?!\.\s)"
)
ADULT = re.compile(
    r"\b(?:\w*tanar(?:a|no|ur|uk|ok)?|tanito(?:no|ja)?|osztalyfonok\w*|ofo|\w*pedagogus|igazgato\w*"
    r"|of(?=[.:]|$)|s\. ?k"
    r"|felkeszito\w*|kisero\w*|kapcsolattarto\w*|\w*vezeto(?:je)?|edzo|mentor|neni|bacsi"
    r"|keszitette|osszeallitotta|(?:be)?kuldo|(?:be)?kuldte|kitolto|alairas|teacher|coach|parent"
    r"|szulo|gondviselo\w*|(?:edes)?a(?:ny|p)ja|a(?:ny|p)uka(?:ja)?|mother|father)\b"
)
_WITHDRAWAL = re.compile(
    r"\b(?:(?:mégs|n)em (?:tud |fog )?(?:(?:indul|jön|nevez)(?:n[aei]k?|zük)?|vesz részt|részt"
    r"|játszik)|lemond(?:t\w+|va|ás)|visszal[eé]p\w+|töröl(?:j|n|ve|t)\w*|törl(?:és|end)\w*"
    rf"|helyett(?=[,:]? (?-i:{CAPITAL}))|withdr[ae]wn?|cancell?ed|not (?:coming|playing))\b",
    re.IGNORECASE,
)
_ROLES = {
    RESERVE: re.compile(r"(?:tartalek|pottag)\w*(?: jatekos\w*)?|reserves?"),
    INDIVIDUAL: re.compile(r"egyeni\w*(?: \w+)?|individuals?"),
}
_TEAM_NOUN = re.compile(
    r"(?:roka|farkas|sas|medve|hiuz|bagly|solym|oroszlan|tigris|parduc|macska|mokus|sun|vidra|hod"
    r"|borz|szarvas|bika|sarkany|capa|delfin|nyul|hollo|kolyk|vadasz|harcos|lovag|bajnok|hos|kaloz"
    r"|kiraly|herceg|mano|lany|fiu|villam|csillag)[aeo]?k$"
)

_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")
_RUN = re.compile(rf"{_CAPITALISED}(?: {_CAPITALISED})*")
_NAMED_AFTER = re.compile(
    rf"(?:{_CAPITALISED} ){{1,4}}(?:\w+ ){{0,3}}?"
    r"(?i:\w*(?:iskol|isk\b|gimn|technikum|verseny\b|kupa\b)\w*|utca|tér\b|klub)"
)


def withhold(text: str) -> str:
    """Without e-mail addresses, telephone numbers, ids, dates, streets and parents."""
    return _PRIVATE.sub(WITHHELD, text)


def withdrawal_in(text: str) -> str:
    """The words that say that somebody is not entering after all."""
    return found[0] if (found := _WITHDRAWAL.search(text)) else ""


def looks_like_name(text: str, *, min_words: int = 2) -> bool:
    """By its shape alone."""
    parts = text.split()
    return (
        min_words <= len(parts) <= 6
        and all(_NAME_WORD.fullmatch(part) for part in parts)
        and (is_capitalised(text) or len(parts) <= 4)
        and not SENTENCE_WORD.search(fold(text))
        and not SCHOOL_WORD.search(text)
    )


def is_capitalised(text: str) -> bool:
    return all(word[0].isupper() or word.rstrip(".") in PARTICLES for word in text.split())


def is_person(text: str) -> bool:
    return looks_like_name(text) and has_given_name(text) and not is_surely_team(text)


def may_be_team(text: str) -> bool:
    """A plural, unless it only ends like one: Benedek, Izsák, Anna Novák."""
    is_plural = bool(re.search(r"\w[aeou]k$", fold(text)))
    return is_surely_team(text) or (is_plural and not has_given_name(text))


def is_surely_team(text: str) -> bool:
    """A usual word for one, or a plural in which no given name ends."""
    is_plain_plural = re.search(r"\w\w[óőúé]k$", text) and not has_given_name(text)
    return bool(is_plain_plural or _TEAM_NOUN.fullmatch("".join(words(text)[-1:])))


def find_names(text: str) -> list[str]:
    """Whatever may name somebody, anywhere in a sentence. A school's namesake is nobody."""
    text = _NAMED_AFTER.sub(";", text)
    runs = [
        run
        for run in _RUN.findall(text)
        if has_given_name(run, inflected=" " in run) or looks_like_name(run)
    ]
    uncapitalised = re.findall(r"(?=\b([^\W\d]{2,} ([a-záéíóöőúüű]{3,}))\b)", text)
    return runs + [name for name, given in uncapitalised if has_given_name(given)]


def find_classes(text: str) -> list[str]:
    """Those that cannot be mere numbers."""
    return [found[1] for found in CLASS.finditer(text) if re.search(r"[^\W\d]", found[0])]


def may_matter(text: str) -> bool:
    """Whether it may be a name, a class or a player code."""
    return bool(find_names(text) or find_classes(text) or CODE.search(text))


def read_role(text: str) -> str:
    return next((role for role, said in _ROLES.items() if said.fullmatch(fold(text))), "")

"""Player codes and booklet serials: numbers that end in a Damm check digit."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from stdnum import damm

from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.models import Booklet, Mention, Pupil

CODE_LENGTHS = (6, 7)

FIRST_SERIAL_STEM = 1000

_random = secrets.SystemRandom()


def with_check_digit(stem: int) -> int:
    return stem * 10 + int(damm.calc_check_digit(str(stem)))


def checks_out(number: int) -> bool:
    return number > 0 and bool(damm.is_valid(str(number)))


@lru_cache(4096)  # an import asks for each code again and again
def is_player_code(code: int) -> bool:
    return len(str(code)) in CODE_LENGTHS and checks_out(code)


def new_player_codes(count: int, *, reserved: Iterable[int] = ()) -> list[int]:
    """Random free codes, seven digits long only once the six-digit ones have run out.

    A code that a held row names is not free: its game would land on a stranger.
    """
    codes: list[int] = []
    passed = set(reserved)
    for length in CODE_LENGTHS:
        for stems in chunks(_shuffled(range(10 ** (length - 2), 10 ** (length - 1)), count), 200):
            drawn = {with_check_digit(stem) for stem in stems} - passed
            passed |= drawn
            drawn -= set(Pupil.objects.filter(code__in=drawn).values_list("code", flat=True))
            drawn -= set(Mention.objects.filter(code__in=drawn).values_list("code", flat=True))
            codes += _random.sample(sorted(drawn), len(drawn))
            if len(codes) >= count:
                return codes[:count]
    raise OverflowError("Every player code is taken.")


def _shuffled(stems: range, wanted: int) -> Iterable[int]:
    """A small sample, which is nearly always enough, and only then all of them."""
    yield from _random.sample(stems, min(len(stems), 2 * wanted + 200))
    yield from _random.sample(stems, len(stems))


def new_serials(count: int) -> list[int]:
    last = Booklet.objects.aggregate(last=Max("serial"))["last"]
    first = last // 10 + 1 if last else FIRST_SERIAL_STEM
    return [with_check_digit(stem) for stem in range(first, first + count)]


def pupil_ids_by_code(codes: Iterable[int]) -> dict[int, int]:
    """Whom each known code names. A merged duplicate's code names the pupil who stayed."""
    return dict(_named_by({code for code in set(codes) if 0 < code < 10 ** CODE_LENGTHS[-1]}))


def codes_of(pupil_ids: Ids) -> dict[int, int]:
    """The reverse: these pupils' own codes and their duplicates', each with whom it names."""
    return dict(_own(pupil_ids) + _of_duplicates(pupil_ids))


@compiled
def _named_by(codes: Ids) -> QuerySet[Pupil, Any]:
    pupils = Pupil.objects.filter(code__among=codes).order_by()
    return pupils.values_list("code", Coalesce("merged_into", "pk"))


@compiled
def _own(pupil_ids: Ids) -> QuerySet[Pupil, Any]:
    return Pupil.objects.filter(pk__among=pupil_ids).order_by().values_list("code", "pk")


@compiled
def _of_duplicates(pupil_ids: Ids) -> QuerySet[Pupil, Any]:
    duplicates = Pupil.objects.filter(merged_into__among=pupil_ids).order_by()
    return duplicates.values_list("code", "merged_into")


def pupils_by_code(codes: Iterable[int]) -> dict[int, Pupil]:
    ids = pupil_ids_by_code(codes)
    pupils = Pupil.objects.in_bulk(set(ids.values()))
    return {code: pupils[pupil_id] for code, pupil_id in ids.items()}


def wrong_code(code: int) -> str:
    if len(str(code)) not in CODE_LENGTHS:
        return _("%s is not a player code: those have six digits, or seven.") % code
    return _("%s fails its check digit: a digit is wrong, or two are swapped.") % code

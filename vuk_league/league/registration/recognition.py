"""Is this the same child? Wherever a pupil could be made, the answer comes from here.

The caller says among which pupils to look. For a teacher those are the club's own, so a list tells
nothing of anybody else's.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import SchoolClass, class_key, next_class, read_class
from vuk_league.hungarian.problems import Unreadable
from vuk_league.hungarian.text import clean, fold, words
from vuk_league.league.models import Admission, Membership, Player, Pupil, Season
from vuk_league.league.registration.names import NameIndex, are_alike, name_key, name_to_keep

REPEAT = "repeat"
"""The answer that a line only repeats an earlier one. A known pupil's answer is their public id."""
NEW = "new"
"""The answer that this is none of the known pupils, whoever they are."""


@dataclass
class Entrant:
    """A child as an adult names them."""

    name: str
    class_label: str
    _: KW_ONLY
    code: str = ""
    team: str = ""
    """Tells namesakes of one class apart."""
    answer: str = ""
    """To the question of who this is."""
    is_by_hand: bool = False
    """The name was corrected by hand, so it stands to the letter."""
    is_correction: bool = False
    """The organiser has written the name beside the pupil's code."""
    is_from_list: bool = False
    """A long list may have one child twice, spelt in two ways. A form of four names does not."""

    @classmethod
    def of(cls, pupil: Pupil, class_label: str) -> "Entrant":
        code, answer = str(pupil.code), pupil.public_id
        return cls(pupil.name, class_label, code=code, answer=answer, is_by_hand=True)

    @property
    def school_class(self) -> SchoolClass | None:
        try:
            return read_class(self.class_label)
        except Unreadable:
            return None


@dataclass(frozen=True)
class Known:
    pupil: Pupil
    player: Player | None
    """Of the season in question, or else of the nearest."""
    years: int
    """From that season to the one in question. Negative when an old list is imported last."""
    teams: Collection[str]
    """The folded names of those that they have been in this season."""

    @property
    def answer(self) -> str:
        return self.pupil.public_id

    @property
    def is_registered(self) -> bool:
        return bool(self.player and not self.years and self.player.admission != Admission.REFUSED)


@dataclass
class Recognition:
    candidates: list[Known] = field(default_factory=list)
    repeats: str = ""
    """The name on an earlier line of the same class, if it is the same or nearly so."""
    answer: str = ""

    @property
    def answer_for_new(self) -> str:
        """Counts whom it turns down, so that it lapses once the line has been registered.

        That is why a form sent twice cannot register a namesake twice.
        """
        return f"{NEW}-{len(self.candidates)}"

    @property
    def answers(self) -> list[str]:
        known = [known.answer for known in self.candidates]
        return [*known, *([REPEAT] if self.repeats else []), self.answer_for_new]

    @property
    def is_asked(self) -> bool:
        return bool(self.repeats or self.candidates)

    @property
    def is_open(self) -> bool:
        return self.is_asked and not self.answer

    @property
    def known(self) -> Known | None:
        return next((known for known in self.candidates if known.answer == self.answer), None)

    @property
    def is_registered(self) -> bool:
        return self.known is not None and self.known.is_registered

    @property
    def needs_no_place(self) -> bool:
        return self.is_registered or self.answer == REPEAT

    @property
    def may_need_no_place(self) -> bool:
        registered = any(known.is_registered for known in self.candidates)
        return self.needs_no_place or (self.is_open and (bool(self.repeats) or registered))


def may_be_named(pupil: Pupil, name: str) -> bool:
    """A code does not make any name the pupil's: a sibling's code is easily copied."""
    return are_alike(name_key(pupil.name), name_key(name))


def name_for(pupil: Pupil, entrant: Entrant) -> str:
    """What a recognised pupil is called from now on, whichever way they are registered."""
    if entrant.is_by_hand:
        return entrant.name
    return name_to_keep(pupil.name, clean(entrant.name), is_correction=entrant.is_correction)


def renaming(pupil: Pupil, entrant: Entrant) -> str:
    """The notice to give beforehand, if their name would change."""
    name = name_for(pupil, entrant)
    message = _("The name will change from “%(old)s” to “%(new)s”, in every season.")
    return message % {"old": pupil.name, "new": name} if name != pupil.name else ""


def recognise(
    pupils: QuerySet[Pupil],
    season: Season,
    entrants: Sequence[Entrant],
    *,
    taken: Collection[int] = (),
    can_ask: bool = True,
) -> list[Recognition]:
    """One for each entrant. An answer that no longer fits is dropped, and a plain case needs none.

    `taken` are pupils whom other lines have claimed. Where nobody can be asked, as in an import,
    the likeliest answer stands for a question about a namesake.
    """
    index = NameIndex((k.pupil.name, k) for k in _known(pupils, season) if k.pupil.pk not in taken)
    recognitions = []
    classes: dict[str, NameIndex[str]] = defaultdict(NameIndex)
    for entrant in entrants:
        found = Recognition()
        if name_key(entrant.name):
            found.candidates = [k for k in index.alike(entrant.name) if _may_be(entrant, k)]
            found.repeats = _repeated(entrant, classes[class_key(entrant.class_label)])
            answer = found.answer_for_new if entrant.answer == NEW else entrant.answer
            if found.is_asked and answer in found.answers:
                found.answer = answer
        recognitions.append(found)
    # The surest signs go first over all the lines, so that their order decides nothing else.
    claimed = {found.answer for found in recognitions}
    for sign, must_be_alone in _SIGNS if can_ask else (*_SIGNS, *_GUESSES):
        for entrant, found in zip(entrants, recognitions, strict=True):
            if found.is_open:
                fits = [k for k in found.candidates if k.answer not in claimed and sign(entrant, k)]
                if len(fits) == 1 or (fits and not must_be_alone):
                    found.answer = fits[0].answer
                    claimed.add(found.answer)
    return recognitions


def _repeated(entrant: Entrant, earlier: NameIndex[str]) -> str:
    alike = earlier.alike(entrant.name)
    same = [name for name in alike if name_key(name) == name_key(entrant.name)]
    if not same:
        earlier.add(entrant.name, entrant.name)
    return next(iter(same or (alike if entrant.is_from_list else ())), "")


def _known(pupils: QuerySet[Pupil], season: Season) -> list[Known]:
    """The nearest in time first, and then as they were registered."""
    pupils = pupils.filter(merged_into=None, erased_at=None)
    teams: dict[int, set[str]] = {}
    places = Membership.objects.filter(player__pupil__in=pupils, player__season=season)
    for player_id, name in places.values_list("player", "team__folded"):
        teams.setdefault(player_id, set()).add(name)
    careers = [
        Known(player.pupil, player, season.years_since(player.season), teams.get(player.pk, ()))
        for player in Player.objects.filter(pupil__in=pupils)
        .select_related("pupil", "season")
        .order_by("pk")
    ]
    nearest: dict[Pupil, Known] = {}
    for known in sorted(careers, key=lambda known: (abs(known.years), known.years < 0)):
        nearest.setdefault(known.pupil, known)
    return [
        *nearest.values(),
        *(Known(pupil, None, 0, ()) for pupil in pupils.filter(players=None)),
    ]


def _may_be(entrant: Entrant, known: Known) -> bool:
    """Of one with an alike name. A repeated or a skipped year is allowed for."""
    if _has_code(entrant, known):
        return True
    if _has_name(entrant, known):
        return _grades_off(entrant, known) <= 2
    if known.is_registered:
        return _class_follows(entrant, known)
    return _grades_off(entrant, known) <= 1


def _has_code(entrant: Entrant, known: Known) -> bool:
    return entrant.code == str(known.pupil.code)


def _has_name(entrant: Entrant, known: Known) -> bool:
    return name_key(entrant.name) == name_key(known.pupil.name)


def _grades_off(entrant: Entrant, known: Known) -> int:
    if entrant.school_class is None or known.player is None:
        return 0
    return abs(entrant.school_class.grade - known.player.grade - known.years)


def _class_follows(entrant: Entrant, known: Known) -> bool:
    if known.player is None:
        return False
    then, now = known.player.class_label, entrant.class_label
    return _class_after(known.years, then) == _class_after(-known.years, now)


def _class_after(years: int, label: str) -> str:
    """Its key. A class is only ever counted forward: the year before 9.a may be 8.a or 9/Ny."""
    with suppress(Unreadable):
        for _year in range(years):
            label = next_class(label).label
    return class_key(label)


def _is_registered(entrant: Entrant, known: Known) -> bool:
    """In the same order of words: Pál Péter and Péter Pál may well be classmates."""
    is_named_so = words(entrant.name) == words(known.pupil.name)
    return known.is_registered and is_named_so and _class_follows(entrant, known)


def _is_registered_in_team(entrant: Entrant, known: Known) -> bool:
    return fold(entrant.team) in (known.teams or {""}) and _is_registered(entrant, known)


def _is_registered_to_the_letter(entrant: Entrant, known: Known) -> bool:
    """Kovács Ági and Kovács Agi may be one girl, or two."""
    return entrant.name == known.pupil.name and _is_registered_in_team(entrant, known)


def _returns(entrant: Entrant, known: Known) -> bool:
    return not known.is_registered and bool(entrant.school_class) and _has_name(entrant, known)


def _returns_in_class(entrant: Entrant, known: Known) -> bool:
    return _returns(entrant, known) and _class_follows(entrant, known)


def _returns_in_grade(entrant: Entrant, known: Known) -> bool:
    return _returns(entrant, known) and not _grades_off(entrant, known)


def _repeats_year(entrant: Entrant, known: Known) -> bool:
    was = class_key(known.player.class_label) if known.player and abs(known.years) == 1 else None
    return _returns(entrant, known) and was == class_key(entrant.class_label)


_Sign = tuple[Callable[[Entrant, Known], bool], bool]
"""That an entrant is a known pupil, and whether it holds only if it fits no other."""

_SIGNS: Sequence[_Sign] = (
    (_has_code, False),
    (_is_registered_to_the_letter, False),
    (_is_registered_in_team, False),
    (_is_registered, False),
    (_returns_in_class, True),
    (_returns_in_grade, True),
)
_GUESSES: Sequence[_Sign] = ((_returns_in_class, False), (_repeats_year, False))

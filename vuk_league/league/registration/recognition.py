"""Who the lines of a class list are: new pupils, returning ones, or ones registered already.

Only the club's own pupils are considered, so a list tells nothing of anybody else's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from vuk_league.hungarian.classes import class_key, same_class
from vuk_league.league.models import Admission, Club, Player, Pupil, Season
from vuk_league.league.registration.class_lists import ListLine, Place
from vuk_league.league.registration.names import Name, NameIndex, name_key

REPEAT = "repeat"
"""The answer that a line only repeats an earlier one. A known pupil's answer is their public id."""


@dataclass(frozen=True)
class Known:
    pupil: Pupil
    player: Player | None
    """Of the season in question, or else of their latest."""
    is_registered: bool
    expected_grade: int | None

    @property
    def answer(self) -> str:
        return self.pupil.public_id


@dataclass
class Recognition:
    candidates: list[Known] = field(default_factory=list)
    repeats: bool = False
    """An earlier line has the same name and class."""
    answer: str = ""

    @property
    def answer_for_new(self) -> str:
        """Counts whom it turns down, so that it lapses once the line has been registered.

        That is why a form sent twice cannot register a namesake twice.
        """
        return f"new-{len(self.candidates)}"

    @property
    def answers(self) -> list[str]:
        known = [known.answer for known in self.candidates]
        return [*known, *([REPEAT] if self.repeats else []), self.answer_for_new]

    @property
    def is_asked(self) -> bool:
        return self.repeats or bool(self.candidates)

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
        return self.needs_no_place or (self.is_open and (self.repeats or registered))


def recognise(club: Club, season: Season, lines: Sequence[ListLine]) -> list[Recognition]:
    """One for each line. An answer that no longer fits is dropped, and a plain case needs none."""
    index = NameIndex((known.pupil.name, known) for known in _known_pupils(club, season))
    recognitions = []
    seen: set[tuple[Name, str]] = set()
    for line in lines:
        recognition = Recognition()
        if line.place != Place.LEFT_OUT and (name := name_key(line.name)):
            recognition.candidates = [k for k in index.alike(line.name) if _may_be(line, k)]
            recognition.repeats = (name, class_key(line.class_label)) in seen
            seen.add((name, class_key(line.class_label)))
            if recognition.is_asked and line.answer in recognition.answers:
                recognition.answer = line.answer
        recognitions.append(recognition)
    taken = {recognition.answer for recognition in recognitions}
    for line, recognition in zip(lines, recognitions, strict=True):
        if recognition.is_open:
            free = [known for known in recognition.candidates if known.answer not in taken]
            recognition.answer = _plain_answer(line, free)
            taken.add(recognition.answer)
    return recognitions


def _known_pupils(club: Club, season: Season) -> list[Known]:
    pupils = club.pupils.filter(merged_into=None, erased_at=None)
    players: dict[int, Player] = {}
    history = Player.objects.filter(pupil__in=pupils).select_related("season")
    for player in history.order_by("-season__starts_on"):
        if player.season_id == season.pk or player.pupil_id not in players:
            players[player.pupil_id] = player
    return [_known(pupil, players.get(pupil.pk), season) for pupil in pupils]


def _known(pupil: Pupil, player: Player | None, season: Season) -> Known:
    if player is None:
        return Known(pupil, None, is_registered=False, expected_grade=None)
    years = season.starts_on.year - player.season.starts_on.year
    is_registered = player.season_id == season.pk and player.admission != Admission.REFUSED
    return Known(pupil, player, is_registered, player.grade + years)


def _has_same_name(line: ListLine, known: Known) -> bool:
    return name_key(line.name) == name_key(known.pupil.name)


def _is_classmate(line: ListLine, known: Known) -> bool:
    return known.player is not None and same_class(line.class_label, known.player.class_label)


def _years_off(line: ListLine, known: Known) -> int:
    if line.school_class is None or known.expected_grade is None:
        return 0
    return abs(line.school_class.grade - known.expected_grade)


def _may_be(line: ListLine, known: Known) -> bool:
    if line.code == str(known.pupil.code):
        return True
    if _has_same_name(line, known):
        return _years_off(line, known) <= 2
    return _is_classmate(line, known) if known.is_registered else _years_off(line, known) <= 1


def _plain_answer(line: ListLine, free: list[Known]) -> str:
    if by_code := [known for known in free if line.code == str(known.pupil.code)]:
        return by_code[0].answer
    namesakes = [known for known in free if _has_same_name(line, known)]
    if registered := [k for k in namesakes if k.is_registered and _is_classmate(line, k)]:
        return registered[0].answer
    match namesakes:
        case [only] if not only.is_registered and line.school_class and not _years_off(line, only):
            return only.answer
    return ""

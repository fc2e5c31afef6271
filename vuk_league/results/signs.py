"""Signs that a player's games, or those that a club has recorded, deserve a look.

A sign is no proof, and changes no points. The limits were tuned on `benchmarks.fair_play`.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, StrEnum, auto
from math import exp, lgamma
from typing import NamedTuple

from vuk_league.results.judging import Reason, Status

MAX_GAMES_A_DAY = 15
MAX_CLUB_GAMES_A_DAY = 8
MAX_FULL_CLUB_DAYS = 3
"""Tournaments may well have more than `MAX_CLUB_GAMES_A_DAY` rounds."""
MAX_CLUB_GAMES_A_SPELL = 56
SPELL = timedelta(weeks=4)

MIN_UNCONFIRMED_WINS = 15
MIN_CONTRADICTED_WINS = 6
MIN_DENIED_WINS = 12
MIN_DENIED_GAMES = 20
MIN_WINS_OVER_STRANGERS = 6
MIN_WINS_FAR_AWAY = 12
MUCH_YOUNGER = 3
"""In grades."""
MIN_FED_WINS = 15
MIN_WINS_FROM_A_FEEDER = 5

UNLIKELY = 0.01
UNLIKELY_FOR_CHOSEN = 0.004
"""Stricter, as feeders are picked for having lost."""
_EVEN_GAMES = 5
"""Before their games are known, a player is taken to have won so many, and lost as many."""


class Ground(StrEnum):
    CROWDED_DAY = "crowded_day"
    UNCONFIRMED = "unconfirmed"
    CONTRADICTED = "contradicted"
    DENIED = "denied"
    STRANGERS = "strangers"
    FAR_AWAY = "far_away"
    FED = "fed"
    FULL_CLUB_DAYS = "full_club_days"
    FULL_CLUB_WEEKS = "full_club_weeks"


class Backing(Enum):
    """Who besides the player says that a game was as they tell it."""

    ORGANISER = auto()
    WITNESS = auto()
    NOBODY = auto()
    MISSING = auto()
    CONTRADICTED = auto()

    @classmethod
    def of(cls, status: str, reason: str) -> "Backing":
        if reason == Reason.DECIDED:
            return cls.ORGANISER
        if status == Status.CONFIRMED:
            return cls.WITNESS
        if reason == Reason.CONTRADICTED:
            return cls.CONTRADICTED
        return cls.MISSING if reason == Reason.MISSING else cls.NOBODY


_DENIED = (Backing.MISSING, Backing.CONTRADICTED)
_UNBACKED = (Backing.NOBODY, *_DENIED)


class Outing(NamedTuple):
    """A game that earns points. `won` is what its row claims, even if that is doubted."""

    row: int
    played_on: date
    opponents: Sequence[int]
    won: bool
    backing: Backing


class Dossier(NamedTuple):
    """One player's season. `county` is empty if it is not known."""

    code: int
    grade: int
    county: str
    has_finished_booklet: bool
    games: Sequence[Outing]


class Form(NamedTuple):
    wins: int = 0
    games: int = 0

    @classmethod
    def of(cls, games: Collection[Outing]) -> "Form":
        return cls(sum(game.won for game in games), len(games))


class ClubDay(NamedTuple):
    """All that a club recorded on a day: how many games each player had."""

    played_on: date
    games: Mapping[int, int]

    @property
    def seats(self) -> int:
        return sum(self.games.values())

    @property
    def games_each(self) -> float:
        return self.seats / len(self.games)


@dataclass(frozen=True)
class Sign:
    ground: Ground
    days: Mapping[date, int]
    """How many of the games in question each day has."""
    games: Sequence[Outing] = ()
    opponents: Sequence[int] = ()
    out_of: int = 0
    """How many games those in question were picked from."""
    otherwise: Form = Form()  # noqa: RUF009
    """How the player fares in the games that they are compared with."""
    peak: int = 0
    """The most games that a player had in a day or a spell; in a club, on average."""

    @property
    def size(self) -> int:
        return sum(self.days.values())


def signs_of(player: Dossier, others: Mapping[int, Dossier]) -> list[Sign]:
    """`others` holds, by their codes, at least those of `whom_to_ask`."""
    found = (
        _crowded_days(player.games),
        _unconfirmed_wins(player.games),
        _contradicted_wins(player.games) or _denied_games(player.games),
        _strangers(player, others),
        _feeding(player, others),
    )
    return [sign for sign in found if sign]


def whom_to_ask(games: Sequence[Outing]) -> set[int]:
    """The opponents whose dossiers can matter. For most players there are none."""
    return _beaten_alone(games) | _possible_feeders(games)


def whose_games_matter(player: Dossier, others: Mapping[int, Dossier]) -> set[int]:
    """The few of `whom_to_ask` whose dossiers `signs_of` needs with their games."""
    beaten = (others[code] for code in _beaten_alone(player.games) if code in others)
    unlike = {other.code for other in beaten if _is_far(player, other) or _is_young(player, other)}
    return unlike | _possible_feeders(player.games)


def signs_of_club(days: Sequence[ClubDay]) -> list[Sign]:
    """`days` run from the first to the last."""
    signs = []
    full = [day for day in days if day.games_each > MAX_CLUB_GAMES_A_DAY]
    peak = max((day.games_each for day in full), default=0)
    if len(full) > MAX_FULL_CLUB_DAYS or peak > MAX_GAMES_A_DAY:
        signs.append(Sign(Ground.FULL_CLUB_DAYS, _seats(full), peak=round(peak)))
    if spells := list(_full_spells(days)):
        within = [day for _games, spell in spells for day in spell]
        peak = max(games for games, _spell in spells)
        signs.append(Sign(Ground.FULL_CLUB_WEEKS, _seats(within), peak=round(peak)))
    return signs


def chance_of(form: Form, *, given: Form) -> float:
    """That of at least so many wins, for a player who otherwise fares as `given`.

    It is the beta-binomial tail, so a few known games say little and many say much.
    """
    won, lost = _EVEN_GAMES + given.wins, _EVEN_GAMES + given.games - given.wins
    base = _log_beta(won, lost)
    return sum(
        exp(_log_ways(form.games, wins) + _log_beta(won + wins, lost + form.games - wins) - base)
        for wins in range(form.wins, form.games + 1)
    )


def _crowded_days(games: Sequence[Outing]) -> Sign | None:
    own = [game for game in games if game.backing is not Backing.ORGANISER]
    counts = Counter(game.played_on for game in own)
    crowded = [game for game in own if counts[game.played_on] > MAX_GAMES_A_DAY]
    if not crowded:
        return None
    return Sign(Ground.CROWDED_DAY, _days(crowded), crowded, peak=max(counts.values()))


def _unconfirmed_wins(games: Sequence[Outing]) -> Sign | None:
    """Until the other booklets come back nothing is confirmed, so the count alone says nothing."""
    wins = _unbacked_wins(games)
    if len(wins) < MIN_UNCONFIRMED_WINS:
        return None
    backed = Form.of([game for game in games if game.backing not in _UNBACKED])
    alone = Form(len(wins), len(games) - backed.games)
    if chance_of(alone, given=backed) >= UNLIKELY:
        return None
    return Sign(Ground.UNCONFIRMED, _days(wins), wins, out_of=alone.games, otherwise=backed)


def _contradicted_wins(games: Sequence[Outing]) -> Sign | None:
    """By several opponents: against just one, it may as well be the other who lies."""
    wins = [game for game in games if game.won and game.backing is Backing.CONTRADICTED]
    claimed = Form.of(games).wins
    opponents = {code for game in wins for code in game.opponents}
    if len(wins) < max(MIN_CONTRADICTED_WINS, claimed / 10) or len(opponents) < 3:
        return None
    return Sign(Ground.CONTRADICTED, _days(wins), wins, out_of=claimed)


def _denied_games(games: Sequence[Outing]) -> Sign | None:
    """A forgetful friend leaves some games out, but hardly a third of the wins or half of all."""
    denied = [game for game in games if game.backing in _DENIED]
    told, overall = Form.of(denied), Form.of(games)
    many_wins = told.wins >= max(MIN_DENIED_WINS, overall.wins / 3)
    if not many_wins and told.games < max(MIN_DENIED_GAMES, overall.games / 2):
        return None
    return Sign(Ground.DENIED, _days(denied), denied, out_of=overall.games)


def _strangers(player: Dossier, others: Mapping[int, Dossier]) -> Sign | None:
    wins = _unbacked_wins(player.games)
    silent = [
        other
        for code in _beaten_alone(player.games)
        if (other := others.get(code)) and not _against({player.code}, other.games)
    ]
    far = {other.code for other in silent if _is_far(player, other)}
    young = {other.code for other in silent if _is_young(player, other)}
    finished = {other.code for other in silent if other.has_finished_booklet}
    for ground, codes, least in (
        (Ground.STRANGERS, (far | young) & finished, MIN_WINS_OVER_STRANGERS),
        (Ground.FAR_AWAY, far, MIN_WINS_FAR_AWAY),
    ):
        if len(games := _against(codes, wins)) >= least:
            return Sign(ground, _days(games), games, sorted(codes))
    return None


def _feeding(player: Dossier, others: Mapping[int, Dossier]) -> Sign | None:
    feeders = {
        code
        for code in _possible_feeders(player.games)
        if code in others and _may_feed(others[code], player.code)
    }
    met = [game for game in _against(feeders, player.games) if game.backing is Backing.WITNESS]
    wins = [game for game in met if game.won]
    if len(wins) < MIN_FED_WINS:
        return None
    rest = Form.of([game for game in player.games if feeders.isdisjoint(game.opponents)])
    if chance_of(Form.of(met), given=rest) >= UNLIKELY_FOR_CHOSEN:
        return None
    return Sign(Ground.FED, _days(wins), wins, sorted(feeders), len(met), rest)


def _possible_feeders(games: Sequence[Outing]) -> set[int]:
    """Those who nearly always lose to the player, if between them they lose often enough."""
    witnessed = [game for game in games if game.backing is Backing.WITNESS]
    wins = Counter(code for game in witnessed if game.won for code in game.opponents)
    met = Counter(code for game in witnessed for code in game.opponents)
    beaten = {code for code in wins if wins[code] >= max(MIN_WINS_FROM_A_FEEDER, 0.85 * met[code])}
    return beaten if sum(wins[code] for code in beaten) >= MIN_FED_WINS else set()


def _beaten_alone(games: Sequence[Outing]) -> set[int]:
    """The opponents in the wins that nobody confirms, unless those are too few to matter."""
    wins = _unbacked_wins(games)
    named = {code for game in wins for code in game.opponents}
    return named if len(wins) >= MIN_WINS_OVER_STRANGERS else set()


def _is_far(player: Dossier, other: Dossier) -> bool:
    return bool(player.county and other.county) and player.county != other.county


def _is_young(player: Dossier, other: Dossier) -> bool:
    return player.grade - other.grade >= MUCH_YOUNGER


def _may_feed(other: Dossier, code: int) -> bool:
    """Not a beginner who loses to everybody."""
    rest = Form.of([game for game in other.games if code not in game.opponents])
    return rest.games < MIN_WINS_FROM_A_FEEDER or rest.wins >= 0.35 * rest.games


def _full_spells(days: Sequence[ClubDay]) -> Iterator[tuple[float, list[ClubDay]]]:
    """Each with the games of its average player."""
    for index, first in enumerate(days):
        end = first.played_on + SPELL
        spell = [day for day in days[index : index + SPELL.days] if day.played_on < end]
        players = set().union(*(day.games for day in spell))
        if (games := sum(day.seats for day in spell) / len(players)) > MAX_CLUB_GAMES_A_SPELL:
            yield games, spell


def _unbacked_wins(games: Iterable[Outing]) -> list[Outing]:
    return [game for game in games if game.won and game.backing in _UNBACKED]


def _against(codes: set[int], games: Iterable[Outing]) -> list[Outing]:
    return [game for game in games if not codes.isdisjoint(game.opponents)] if codes else []


def _days(games: Iterable[Outing]) -> dict[date, int]:
    return dict(sorted(Counter(game.played_on for game in games).items()))


def _seats(days: Iterable[ClubDay]) -> dict[date, int]:
    return {day.played_on: day.seats for day in days}


def _log_ways(games: int, wins: int) -> float:
    return lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)


def _log_beta(one: int, other: int) -> float:
    return lgamma(one) + lgamma(other) - lgamma(one + other)

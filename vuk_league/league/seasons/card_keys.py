"""Which physical card each of a season's rules gives.

Awards go by the card's key, and the key follows the name, not the line that it is typed in. So
"2. szintkártya" stays one card when a level is put before it, and when it is removed and added
again. A card keeps its key through a change of name only if that is a typo, or the organiser says
that it is the same card.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from rapidfuzz.distance import DamerauLevenshtein

from vuk_league.hungarian.text import fold
from vuk_league.league.models import Award, AwardRule, CardKind, Season
from vuk_league.league.refusals import LineRefusals, Refusal
from vuk_league.results.entitlements import Basis, Rule
from vuk_league.results.scopes import Scope

_KEY_STEMS = {
    Basis.CAREER_POINTS: "level",
    Basis.SEASON_GAMES: "games",
    Basis.INDIVIDUAL_PLACE: "individual-place",
    Basis.TEAM_PLACE: "team-place",
}
_SHORTEST_WORD_WITH_A_TYPO = 5
"""In a shorter one, a letter may be all that tells two cards apart, as in "II." and "III."."""


class WantedRule(NamedTuple):
    basis: Basis
    threshold: int
    card: str
    key: str = ""
    """Of the rule that it edits; none for a new one."""
    is_same_card: bool | None = None
    """The organiser's answer, where a new name leaves that in doubt."""
    county: str = ""
    age_group: str = ""

    @property
    def scope(self) -> Scope:
        return Scope(self.county, self.age_group)

    @property
    def kind(self) -> CardKind:
        return CardKind.of(self.with_key(self.key))

    def with_key(self, key: str) -> Rule:
        return Rule(key, self.basis, self.threshold, self.card, self.scope)


class Keyed(NamedTuple):
    rules: list[Rule]
    pupil_ids: set[int]
    """Whose awards were given another key."""


def assign_keys(season: Season, wanted: Sequence[WantedRule]) -> Keyed:
    """Raises `LineRefusals` to ask for `is_same_card`."""
    keying = _Keying(season, wanted)
    # The surest sign first, and for every line before the next, since a key goes to one line only.
    for step in (keying.keep, keying.find_by_name, keying.find_by_typo, keying.rename):
        for line, rule in enumerate(wanted):
            step(line, rule)
    if keying.questions:
        raise LineRefusals(keying.questions)
    rules = [
        rule.with_key(keying.keys.get(line) or keying.new_key(rule.basis))
        for line, rule in enumerate(wanted)
    ]
    return Keyed(rules, keying.pupil_ids)


class _Keying:
    def __init__(self, season: Season, wanted: Sequence[WantedRule]) -> None:
        self.season, self.wanted = season, wanted
        self.names_before = dict(season.award_rules.values_list("key", "card"))
        self.keys: dict[int, str] = {}
        self.questions: list[tuple[int, Refusal]] = []
        self.pupil_ids: set[int] = set()

        rules = list(AwardRule.objects.all())
        awards = Award.objects.by_rules().order_by().distinct()
        self.used = {rule.key for rule in rules} | set(awards.values_list("key", flat=True))
        self.known: dict[tuple[str, str], set[str]] = defaultdict(set)
        for kind, name, key in (
            *((rule.kind, rule.card, rule.key) for rule in rules),
            *awards.exclude(packed_at=None).values_list("kind", "card", "key"),
        ):
            self.known[kind, fold(name)].add(key)

    def keep(self, line: int, rule: WantedRule) -> None:
        if rule.key and fold(self.names_before[rule.key]) == fold(rule.card):
            self.keys[line] = rule.key

    def find_by_name(self, line: int, rule: WantedRule) -> None:
        name = fold(rule.card)
        keys = self.known.get((rule.kind, name))
        if line in self.keys or not keys or self._take(line, rule, keys):
            return
        # Two names that passed for one card now stand side by side, so they are two cards.
        self.keys[line] = self.new_key(rule.basis)
        for other, key in self.keys.items():
            if key in keys and fold(self.wanted[other].card) != name:
                self._split(key, name, into=self.keys[line])

    def find_by_typo(self, line: int, rule: WantedRule) -> None:
        if line not in self.keys:
            alike = [
                key
                for (kind, name), keys in self.known.items()
                if kind == rule.kind and _differ_by_a_typo(name, rule.card)
                for key in keys
            ]
            self._take(line, rule, alike)

    def rename(self, line: int, rule: WantedRule) -> None:
        """For a line whose former card no line has taken."""
        old, new = rule.key, self.keys.get(line)
        if not old or old in self.keys.values() or (new and _stand_side_by_side(old, new)):
            return
        is_same = rule.is_same_card
        if is_same is None and _differ_by_a_typo(self.names_before[old], rule.card):
            is_same = True
        if is_same is None and self._may_be_held(rule):
            question = _("Is “%(new)s” another name for “%(old)s”, or another card?")
            question %= {"new": rule.card, "old": self.names_before[old]}
            self.questions.append((line + 1, Refusal(question, field="is_same_card")))
        elif is_same and new:
            self._join(old, into=new, kind=rule.kind)
        elif is_same is not False and not new:
            self.keys[line] = old

    def new_key(self, basis: Basis) -> str:
        key = next(key for n in count(1) if (key := f"{_KEY_STEMS[basis]}-{n}") not in self.used)
        self.used.add(key)
        return key

    def _take(self, line: int, rule: WantedRule, keys: Iterable[str]) -> bool:
        """The line's own key if that is among them, else rather one made for its basis."""
        free = set(keys) - set(self.keys.values())
        stem = _KEY_STEMS[rule.basis]
        if free:
            self.keys[line] = min(free, key=lambda k: (k != rule.key, not k.startswith(stem), k))
        return bool(free)

    def _may_be_held(self, rule: WantedRule) -> bool:
        """Whether it makes a difference to anybody if the card passes for the former one."""
        packed = Award.objects.filter(key=rule.key).exclude(packed_at=None)
        if rule.kind == CardKind.MASTER:
            return packed.filter(season=self.season).exists()
        elsewhere = AwardRule.objects.filter(key=rule.key).exclude(season=self.season)
        return packed.exists() or elsewhere.exists()

    def _split(self, key: str, name: str, *, into: str) -> None:
        self._remember_holders([key])
        for records in (Award.objects.filter(key=key), AwardRule.objects.filter(key=key)):
            spellings = records.order_by().values_list("card", flat=True).distinct()
            records.filter(card__in=[it for it in spellings if fold(it) == name]).update(key=into)

    def _join(self, key: str, *, into: str, kind: CardKind) -> None:
        """Where a pupil has had both, the second stays as it is, and shows as sent twice."""
        self._remember_holders([key, into])
        own = Award.objects.filter(pupil=OuterRef("pupil"))
        if kind == CardKind.MASTER:
            own = own.filter(season=OuterRef("season"))
        Award.objects.filter(Exists(own.filter(key=key)), key=into, packed_at=None).delete()
        Award.objects.filter(~Exists(own.filter(key=into)), key=key).update(key=into)
        AwardRule.objects.filter(key=key).update(key=into)

    def _remember_holders(self, keys: Collection[str]) -> None:
        self.pupil_ids.update(Award.objects.filter(key__in=keys).values_list("pupil", flat=True))


def _stand_side_by_side(key: str, other: str) -> bool:
    return Season.objects.filter(award_rules__key=key).filter(award_rules__key=other).exists()


def _differ_by_a_typo(name: str, other: str) -> bool:
    """By one letter of one long word."""
    words, others = fold(name).split(), fold(other).split()
    if len(words) != len(others):
        return False
    changed = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    return len(changed) == 1 and all(
        (one + two).isalpha()
        and min(len(one), len(two)) >= _SHORTEST_WORD_WITH_A_TYPO
        and DamerauLevenshtein.distance(one, two) == 1
        for one, two in changed
    )

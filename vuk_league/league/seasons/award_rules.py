"""Which cards a season gives, and for what."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from django.utils.translation import gettext as _

from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Award, AwardRule, Season
from vuk_league.league.refusals import LineRefusals, Refusal, required_text
from vuk_league.league.seasons import calendar
from vuk_league.league.standings import awards, tables
from vuk_league.results.entitlements import PLACINGS, Basis, Rule

MAX_THRESHOLD = 1_000_000
MAX_CARD_NAME_LENGTH = 80
_KEY_STEMS = {
    Basis.CAREER_POINTS: "level",
    Basis.SEASON_GAMES: "games",
    Basis.INDIVIDUAL_PLACE: "individual-place",
    Basis.TEAM_PLACE: "team-place",
}


class WantedRule(NamedTuple):
    basis: Basis
    threshold: int
    card: str
    key: str = ""
    """Of the rule that it edits; none for a new one."""


@write_lock()
def change_award_rules(*, actor: Actor, season: Season, rules: Sequence[WantedRule]) -> None:
    """Make these the season's rules. Faults are numbered from 1."""
    access.require_organiser(actor)
    calendar.require_open(season)
    before = {rule.key: rule.rule for rule in season.award_rules.all()}
    kept = {wanted.key for wanted in rules}
    after: dict[str, Rule] = {}
    faults = []
    for number, wanted in enumerate(rules, start=1):
        try:
            card = _check(wanted, before, after.values())
        except Refusal as refusal:
            faults.append((number, refusal))
        else:
            key = wanted.key or _key_for(wanted.basis, card, taken=kept | after.keys())
            after[key] = Rule(key, wanted.basis, wanted.threshold, card)
    if faults:
        raise LineRefusals(faults)
    if after == before:
        return

    season.award_rules.exclude(key__in=after).delete()
    for key, rule in after.items():
        values = {"basis": rule.basis, "threshold": rule.threshold, "card": rule.card}
        season.award_rules.update_or_create(key=key, defaults=values)
    changed = set(before.values()) ^ set(after.values())
    if any(rule.basis not in PLACINGS for rule in changed):
        for chunk in chunks(tables.pupils_with_games(season)):
            awards.update(chunk)


def _check(wanted: WantedRule, before: dict[str, Rule], earlier: Collection[Rule]) -> str:
    """Returns the card's name, cleaned."""
    missing = _("The card needs a name.")
    card = required_text(wanted.card, field="card", limit=MAX_CARD_NAME_LENGTH, missing=missing)
    if not 1 <= wanted.threshold <= MAX_THRESHOLD:
        raise Refusal(_("A threshold runs from 1 to %s.") % MAX_THRESHOLD, field="threshold")
    if wanted.key and (wanted.key not in before or before[wanted.key].basis != wanted.basis):
        raise Refusal(_("Somebody has removed this rule meanwhile. Open the page again."))
    if any(rule.basis == wanted.basis and fold(rule.card) == fold(card) for rule in earlier):
        raise Refusal(_("Another rule of this kind gives the same card."), field="card")
    return card


def _key_for(basis: Basis, card: str, *, taken: Collection[str]) -> str:
    """A card that is known by name gets its old key back, or it would be granted a second time."""
    stem = _KEY_STEMS[basis]
    known = {
        pair
        for model in (AwardRule, Award)
        for pair in model.objects.filter(key__startswith=stem)
        .order_by()
        .values_list("key", "card")
        .distinct()
    }
    same = [key for key, name in known if fold(name) == fold(card) and key not in taken]
    used = {*taken, *(key for key, _name in known)}
    return min(same, default=next(key for n in count(1) if (key := f"{stem}-{n}") not in used))

"""Which cards a season gives, and for what."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Season
from vuk_league.league.models.prize_cards import MAX_CARD_NAME_LENGTH
from vuk_league.league.refusals import LineRefusals, Refusal, required_text
from vuk_league.league.seasons import calendar
from vuk_league.league.seasons.card_keys import WantedRule, assign_keys
from vuk_league.league.standings import places, tables
from vuk_league.league.standings.derivation import derive
from vuk_league.league.standings.steps import Step
from vuk_league.results.entitlements import PLACINGS, Rule
from vuk_league.results.scopes import EACH, NATIONAL, Scope

MAX_THRESHOLD = 1_000_000


@write_lock()
def change_award_rules(*, actor: Actor, season: Season, rules: Sequence[WantedRule]) -> None:
    """Make these the season's rules. Faults are numbered from 1."""
    access.require_organiser(actor)
    calendar.require_open(season)
    before = {rule.key: rule.rule for rule in season.award_rules.all()}
    checked: list[WantedRule] = []
    faults = []
    for number, wanted in enumerate(rules, start=1):
        try:
            check_scope(wanted.basis, wanted.scope, season)
            checked.append(wanted._replace(card=_check(wanted, before, checked)))
        except Refusal as refusal:
            faults.append((number, refusal))
    if faults:
        raise LineRefusals(faults)
    keyed = assign_keys(season, checked)
    after = {rule.key: rule for rule in keyed.rules}

    season.award_rules.exclude(key__in=after).delete()
    for key, rule in after.items():
        values = {"basis": rule.basis, "threshold": rule.threshold, "card": rule.card}
        season.award_rules.update_or_create(key=key, defaults=values | rule.scope._asdict())
    affected = keyed.pupil_ids
    if any(rule.basis not in PLACINGS for rule in set(before.values()) ^ set(keyed.rules)):
        affected = affected.union(tables.pupils_with_games(season))
    derive(season, affected, [Step.AWARD])


def check_scope(basis: str, scope: Scope, season: Season) -> None:
    """That the season has the tables that a rule names."""
    division = next((it for it, own in places.BASIS_OF.items() if own == basis), None)
    if division is None:
        if scope != NATIONAL:
            message = _("Only a card for a placing can name a county or an age group.")
            raise Refusal(message, field="county" if scope.county else "age_group")
        return
    if scope.county not in ("", EACH, *COUNTIES):
        raise Refusal(_("There is no such county."), field="county")
    groups = season.groups_of(division)
    if scope.age_group and not groups:
        message = _("The table “%s” has no age groups in this season.") % division.label
        raise Refusal(message, field="age_group")
    if scope.age_group not in ("", EACH, *groups):
        message = _("The table “%s” has no such age group.") % division.label
        raise Refusal(message, field="age_group")


def _check(wanted: WantedRule, before: dict[str, Rule], earlier: Collection[WantedRule]) -> str:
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

"""Cards for the champions of age groups and of a county."""

from vuk_league.league.models import Season, User
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.results.entitlements import Basis
from vuk_league.results.scopes import EACH

_ADDED = (
    WantedRule(Basis.TEAM_PLACE, 1, "Korcsoport bajnoka", age_group=EACH),
    WantedRule(Basis.INDIVIDUAL_PLACE, 1, "Baranya bajnoka", county="baranya"),
)


def add_rules(*, organiser: User, season: Season) -> None:
    kept = [
        WantedRule(Basis(rule.basis), rule.threshold, rule.card, rule.key)
        for rule in season.award_rules.all()
    ]
    change_award_rules(actor=organiser, season=season, rules=[*kept, *_ADDED])

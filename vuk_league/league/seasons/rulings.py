"""The season's answers to the questions that the rulebook leaves open."""

from collections.abc import Mapping
from dataclasses import asdict

from django.utils.translation import gettext as _

from vuk_league.engine import Rulings
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.gamelogs.rechecking import after_rulings_changed
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar


@write_lock()
def change_rulings(*, actor: Actor, season: Season, choices: Mapping[str, str]) -> None:
    """Only the checking of game logs rests on these, and that never costs points."""
    access.require_organiser(actor)
    calendar.require_open(season)
    try:
        chosen = asdict(Rulings.of(choices))
    except ValueError as error:
        raise Refusal(_("There is no such ruling: %s") % error) from error
    defaults = asdict(Rulings())
    departures = {name: choice for name, choice in chosen.items() if choice != defaults[name]}
    if departures != season.rulings:
        if departures.get("weaker_attacker") != season.rulings.get("weaker_attacker"):
            season.has_former_default = False
        season.rulings = departures
        season.save(update_fields=["rulings", "has_former_default"])
        after_rulings_changed(season)

"""Opening a season, and deleting one that was opened by mistake."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import AwardRule, Row, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.age_groups import check_rules_fit, checked_groups
from vuk_league.league.seasons.calendar import neighbours, read_season_name, slug_of
from vuk_league.league.seasons.schemes import Scheme
from vuk_league.results.entitlements import Basis, Rule

# Card names are the organiser's data, and the cards themselves are Hungarian.
DEFAULT_RULES = (
    *(
        Rule(f"level-{level}", Basis.CAREER_POINTS, points, f"{level}. szintkártya")
        for level, points in enumerate((10, 30, 75, 150, 300), start=1)
    ),
    Rule("games", Basis.SEASON_GAMES, 10, "Kitartás mesterkártya"),
    Rule("individual-place", Basis.INDIVIDUAL_PLACE, 3, "Egyéni dobogós mesterkártya"),
    Rule("team-place", Basis.TEAM_PLACE, 3, "Csapatdobogós mesterkártya"),
)

_POINT_FIELDS = ("win_points", "draw_points", "loss_points")

_INHERITED = (
    *(*_POINT_FIELDS, "points_per_km2", "needs_witness", "rulings"),
    *("opponent_limit", "daily_limit", "best_games", "age_groups"),
)


@write_lock()
def start_season(
    *,
    actor: Actor,
    name: str,
    points: Sequence[Decimal] | None = None,
    scheme: Scheme | None = None,
    age_groups: Sequence[str] | None = None,
) -> Season:
    """Open a season with the rules of the one before it, or with the defaults."""
    access.require_organiser(actor)
    year = read_season_name(name)
    if Season.objects.filter(slug=slug_of(year)).exists():
        raise Refusal(_("The %s season has been opened already.") % name, field="name")
    season = Season(slug=slug_of(year), starts_on=date(year, 9, 1), ends_on=date(year + 1, 8, 31))
    last, following = neighbours(season)
    if following:
        season.ends_on = min(season.ends_on, following.starts_on - timedelta(days=1))
    if last:
        season.starts_on = max(season.starts_on, last.ends_on + timedelta(days=1))
        for field in _INHERITED:
            setattr(season, field, getattr(last, field))
        season.posts_booklets = last.posts_booklets
        if has_unchosen_ruling(last):
            season.rulings = {k: v for k, v in last.rulings.items() if k != "weaker_attacker"}
    season.games_count_at_once = True
    season.registration_opens_on = min(timezone.localdate(), season.starts_on)
    season.registration_closes_on = min(date(year + 1, 5, 31), season.ends_on)
    if points is not None:
        for field, figure in zip(_POINT_FIELDS, points, strict=True):
            setattr(season, field, figure)
    if scheme is not None:
        season.best_games, season.daily_limit = scheme
    if age_groups is not None:
        season.age_groups = checked_groups(age_groups)
    check_settings(season)
    season.save()
    season.deadlines.create(due_on=date(year + 1, 6, 15))
    rules = [rule.rule for rule in last.award_rules.all()] if last else DEFAULT_RULES
    AwardRule.objects.bulk_create(
        AwardRule(
            season=season,
            key=r.key,
            basis=r.basis,
            threshold=r.threshold,
            card=r.card,
            **r.scope._asdict(),
        )
        for r in rules
    )
    if last:
        _copy_offers(last, season)
    check_rules_fit(season)
    return season


def _copy_offers(last: Season, season: Season) -> None:
    rules = {rule.key: rule for rule in season.award_rules.all()}
    for former in last.award_rules.prefetch_related("prize_cards"):
        if cards := former.prize_cards.all():
            rules[former.key].prize_cards.set(cards)


def has_unchosen_ruling(season: Season) -> bool:
    """It keeps `dies` for its own logs' sake. The next season follows the rulebook's example."""
    return season.has_former_default and season.rulings.get("weaker_attacker") == "dies"


def is_unused(season: Season) -> bool:
    rows = Row.objects.filter(played_on__range=season.span)
    return not any(each.exists() for each in (season.players, season.teams, season.awards, rows))


@write_lock()
def discard_season(*, actor: Actor, season: Season) -> None:
    """Take back a season that was opened by mistake."""
    access.require_organiser(actor)
    in_use = Refusal(_("The %s season is in use, so it cannot be deleted.") % season)
    if not is_unused(season):
        raise in_use
    try:
        Season.objects.filter(pk=season.pk).delete()
    except ProtectedError as error:
        raise in_use from error


def check_settings(season: Season) -> None:
    try:
        season.clean_fields(exclude=["closed_at"])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        label = Season._meta.get_field(field).verbose_name  # type: ignore[union-attr]
        raise Refusal(f"{label}: {' '.join(messages)}", field=field) from error
    if not season.win_points >= season.draw_points >= season.loss_points:
        raise Refusal(
            _("A win must be worth at least a shared top, and that at least any other game."),
            field="win_points",
        )
    if season.starts_on >= season.ends_on:
        raise Refusal(_("A season must end after it starts."), field="ends_on")

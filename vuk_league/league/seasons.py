"""Opening, closing and reopening a season."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, tables
from vuk_league.league.access import Actor
from vuk_league.league.batches import batches
from vuk_league.league.derivation import awards, rebuild, standings
from vuk_league.league.ledger import ledger
from vuk_league.league.models import AwardRule, Division, Row, Season, Standing
from vuk_league.league.refusals import Refusal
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
PLACINGS = (Basis.INDIVIDUAL_PLACE, Basis.TEAM_PLACE)
_POINT_FIELDS = ("win_points", "draw_points", "loss_points")
_INHERITED = (*_POINT_FIELDS, "points_per_km2", "opponent_limit", "needs_witness", "rulings")


def first_year(name: str) -> int:
    """2026, from `2026/27`, `2026/2027` or `2026-27`."""
    found = re.fullmatch(r"\s*(20\d\d)\s*[/–-]\s*(?:20)?(\d\d)\s*", name, re.ASCII)
    if not found or (int(found[1]) + 1) % 100 != int(found[2]):
        raise Refusal(
            _("“%s” is not a season's name. Write two years in a row, like 2026/27.") % name,
            field="name",
        )
    return int(found[1])


def _slug(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def find_season(name: str) -> Season:
    season = Season.objects.filter(slug=_slug(first_year(name))).first()
    if season is None:
        raise Refusal(_("There is no %s season yet.") % name, field="season")
    return season


def next_season_name() -> str:
    last, today = Season.objects.first(), timezone.localdate()
    year = first_year(last.name) + 1 if last else today.year - (today.month < 7)
    return _slug(year).replace("-", "/")


def neighbours(season: Season) -> tuple[Season | None, Season | None]:
    """The season before it and the one after it."""
    return (
        Season.objects.filter(slug__lt=season.slug).first(),
        Season.objects.filter(slug__gt=season.slug).last(),
    )


def pupils_with_games(season: Season) -> list[int]:
    """Nobody else's points or cards can depend on the season's rules."""
    played = season.standings.filter(team=None, games__gt=0)
    return list(played.order_by("player__pupil").values_list("player__pupil", flat=True))


def require_open(season: Season) -> None:
    """The caller holds the ledger."""
    season.refresh_from_db()
    if season.is_closed:
        raise Refusal(_("The %s season is closed.") % season)


@ledger()
def start_season(*, actor: Actor, name: str, points: Sequence[Decimal] | None = None) -> Season:
    """Open a season with the rules of the one before it, or with the defaults."""
    access.require_organiser(actor)
    year = first_year(name)
    if Season.objects.filter(slug=_slug(year)).exists():
        raise Refusal(_("The %s season has been opened already.") % name, field="name")
    season = Season(slug=_slug(year), starts_on=date(year, 9, 1), ends_on=date(year + 1, 8, 31))
    last, following = neighbours(season)
    if following:
        season.ends_on = min(season.ends_on, following.starts_on - timedelta(days=1))
    if last:
        season.starts_on = max(season.starts_on, last.ends_on + timedelta(days=1))
        for field in _INHERITED:
            setattr(season, field, getattr(last, field))
    season.registration_opens_on = min(timezone.localdate(), season.starts_on)
    season.registration_closes_on = min(date(year + 1, 5, 31), season.ends_on)
    if points is not None:
        for field, figure in zip(_POINT_FIELDS, points, strict=True):
            setattr(season, field, figure)
    check_settings(season)
    season.save()
    season.deadlines.create(due_on=date(year + 1, 6, 15))
    rules = [rule.rule for rule in last.award_rules.all()] if last else DEFAULT_RULES
    AwardRule.objects.bulk_create(
        AwardRule(season=season, key=r.key, basis=r.basis, threshold=r.threshold, card=r.card)
        for r in rules
    )
    return season


def is_unused(season: Season) -> bool:
    rows = Row.objects.filter(played_on__range=season.span)
    return not any(each.exists() for each in (season.players, season.teams, season.awards, rows))


@ledger()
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


@ledger()
def close_season(*, actor: Actor, season: Season) -> None:
    """Freeze the tables and grant the cards for placings."""
    access.require_organiser(actor)
    require_open(season)
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    by_place = defaultdict(list)
    for player_id, place in final_places(season).items():
        by_place[place].append(player_id)
    for place, player_ids in by_place.items():
        for batch in batches(player_ids):
            Standing.objects.filter(player__in=batch).update(final_place=place)
    placed = season.players.filter(standing__final_place__lte=last_awarded_place(season))
    for pupil_ids in batches(list(placed.values_list("pupil", flat=True))):
        awards.update(pupil_ids)


def last_awarded_place(season: Season) -> int:
    rules = season.award_rules.filter(basis__in=PLACINGS)
    return max(rules.values_list("threshold", flat=True), default=0)


def leaders(season: Season, division: str, *, down_to: int | None = None) -> list[tables.Place]:
    """Those who have played, as far as a rank: with all who share it."""
    played = tables.table(season, division).filter(games__gt=0)
    if down_to is None:
        return tables.ranked(played.select_related(None))
    cut = min(played.values_list("merit", flat=True)[:down_to], default=None)
    places = [] if cut is None else tables.ranked(played.filter(merit__gte=cut))
    return [place for place in places if place.rank <= down_to]


def final_places(season: Season, *, down_to: int | None = None) -> dict[int | None, int]:
    """By player. Nobody places without a game, or through a team without scoring for it."""
    individuals = leaders(season, Division.INDIVIDUALS, down_to=down_to)
    places = {place.standing.player_id: place.rank for place in individuals}
    teams = {
        place.standing.team_id: place.rank
        for place in leaders(season, Division.TEAMS, down_to=down_to)
        if place.standing.team_id
    }
    for batch in batches(teams, 150):
        for membership, games in standings.contributions(season, batch):
            if any(game.points for game in games):
                rank = teams[membership.team_id]
                places[membership.player_id] = min(rank, places.get(membership.player_id, rank))
    return places


@ledger()
def reopen_season(*, actor: Actor, season: Season) -> None:
    """Let the waiting rows in. Cards for placings are withdrawn until the next close."""
    access.require_organiser(actor)
    season.refresh_from_db()
    if not season.is_closed:
        raise Refusal(_("The %s season is not closed.") % season)
    season.closed_at = None
    season.save(update_fields=["closed_at"])
    season.standings.update(final_place=None)
    rebuild(season)

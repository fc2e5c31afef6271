from collections.abc import Iterator, Sequence
from decimal import Decimal
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.league import codes, links
from vuk_league.league.models import AwardRule, Booklet, CardKind, League, Pupil, Role, Season
from vuk_league.league.standings import next_card
from vuk_league.printing import mascots
from vuk_league.printing.booklet import Edition, Level, Owner
from vuk_league.results.entitlements import Basis


def edition(season: Season) -> Edition:
    league = League.get()
    rules = season.award_rules.order_by("threshold", "key")
    deadlines = [deadline.due_on for deadline in season.deadlines.all()] or [season.ends_on]
    highest_code = Pupil.objects.aggregate(code=Max("code", default=0))["code"]
    return Edition(
        season=season.name,
        scoring=season.scoring,
        opponent_limit=season.opponent_limit,
        best_games=season.best_games,
        daily_limit=season.daily_limit,
        levels=tuple(_level(rule) for rule in rules if rule.kind == CardKind.LEVEL),
        other_cards=tuple(
            _way_to(rule) for rule in season.award_rules.all() if rule.kind == CardKind.MASTER
        ),
        return_address=_postal_address(league),
        deadlines=tuple(
            [day for day in deadlines if day >= timezone.localdate()] or deadlines[-1:]
        ),
        site=urlsplit(settings.SITE_URL).netloc,
        code_length=max(len(str(highest_code)), min(codes.CODE_LENGTHS)),
        league=league,
    )


def owners(
    season: Season, booklets: Sequence[Booklet], *, plain_from_grade_7: bool
) -> Iterator[Owner]:
    """`booklets` come from `issuing.in_handing_order`."""
    goals = next_card.next_cards(season, [booklet.player.pupil_id for booklet in booklets])
    for booklet in booklets:
        player, pupil = booklet.player, booklet.player.pupil
        goal = next((goal for goal in goals[pupil.pk] if goal.rule.kind == CardKind.LEVEL), None)
        yield Owner(
            name=pupil.private_name,
            alias=pupil.alias,
            animal=mascots.by_alias(pupil),
            school=str(player.club.school),
            class_label=player.class_label,
            team=team_or_role(booklet),
            code=str(pupil.code),
            career_points=goal.reached if goal else Decimal(0),
            next_level=_level(goal.rule) if goal else None,
            page_url=links.pupil_url(pupil),
            serial=str(booklet.serial),
            serial_url=links.booklet_url(booklet),
            is_plain=plain_from_grade_7 and player.role == Role.INDIVIDUAL,
        )


def team_or_role(booklet: Booklet) -> str:
    team_name: str | None = booklet.team_name  # type: ignore[attr-defined]
    if booklet.player.role == Role.INDIVIDUAL:
        return pgettext("paper", "Individual player")
    return team_name or pgettext("paper", "Reserve")


def _level(rule: AwardRule) -> Level:
    return Level(rule.threshold, rule.card)


def _way_to(rule: AwardRule) -> str:
    sentences = {
        Basis.SEASON_GAMES: _("%(card)s: when your games this season reach %(number)s."),
        Basis.INDIVIDUAL_PLACE: _("%(card)s: finish in the top %(number)s as an individual."),
        Basis.TEAM_PLACE: _("%(card)s: score for a team that finishes in the top %(number)s."),
    }
    if rule.threshold == 1:
        sentences[Basis.INDIVIDUAL_PLACE] = _("%(card)s: come first as an individual.")
        sentences[Basis.TEAM_PLACE] = _("%(card)s: score for a team that comes first.")
    way = sentences[Basis(rule.basis)] % {"card": rule.card, "number": rule.threshold}
    return f"{way.removesuffix('.')} ({rule.scope_name})." if rule.scope_name else way


def _postal_address(league: League) -> str:
    """With no address the space stays empty, to be filled in by hand."""
    if not league.return_address or league.organiser_name in league.return_address:
        return league.return_address
    return f"{league.organiser_name}\n{league.return_address}"

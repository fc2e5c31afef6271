"""Dividing a season's tables by age."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import MAX_GRADE
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import LAST_TEAM_GRADE, Division, Season, Standing
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import calendar
from vuk_league.league.seasons.award_rules import check_scope
from vuk_league.league.standings import public_groups
from vuk_league.results.scopes import AgeGroup

USUAL_GROUPS = ("1-2", "3-4", "5-6", "7-8", f"9-{MAX_GRADE}")

_DIVISIONS = AgeGroup(1, LAST_TEAM_GRADE), AgeGroup(LAST_TEAM_GRADE + 1, MAX_GRADE)
_WRITTEN = re.compile(r"([0-9]{1,2})\.?(?:[-–]([0-9]{1,2})\.?|([-–+]))?")


class GroupSize(NamedTuple):
    division: Division
    name: str
    entries: int
    unlisted: int
    """Aliases whom the group's public table leaves out."""


def read_groups(text: str) -> list[str]:
    """The keys of groups written like `1-2, 3-4, 5-6, 7-8, 9+`."""
    keys = []
    for part in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*([-–])\s*", r"\1", text))):
        written = _WRITTEN.fullmatch(part)
        if written is None:
            raise _refusal(_("“%s” is no age group. Write it like 3-4, or 9+ for 9 and up.") % part)
        first, last, upwards = written.groups()
        keys.append(AgeGroup(int(first), MAX_GRADE if upwards else int(last or first)).key)
    return checked_groups(keys)


def write_groups(keys: Sequence[str]) -> str:
    def written(group: AgeGroup) -> str:
        if group.last == MAX_GRADE:
            return f"{group.first}+"
        return str(group.first) if group.first == group.last else group.key

    return ", ".join(written(AgeGroup.of(key)) for key in keys)


def checked_groups(keys: Sequence[str]) -> list[str]:
    """In order, and without a group that is a whole division, since that divides nothing."""
    groups = sorted(map(AgeGroup.of, keys))
    for group in groups:
        _check_group(group)
    uses = Counter(grade for group in groups for grade in group.grades)
    if twice := [grade for grade, count in uses.items() if count > 1]:
        raise _refusal(_("Grade %s is in two age groups.") % twice[0])
    for division in _DIVISIONS:
        missing = [grade for grade in division.grades if grade not in uses]
        if 0 < len(missing) < len(division.grades):
            message = _("Grade %s is in no age group. The oldest group ends with a +, as in 9+.")
            raise _refusal(message % missing[0])
    return [group.key for group in groups if group not in _DIVISIONS]


def _check_group(group: AgeGroup) -> None:
    if not 1 <= group.first <= group.last <= MAX_GRADE:
        raise _refusal(_("Grades run from 1 to %s, and the lower one comes first.") % MAX_GRADE)
    if group.first <= LAST_TEAM_GRADE < group.last:
        raise _refusal(_("No age group can have both grade 6, which plays in teams, and grade 7."))
    if LAST_TEAM_GRADE < group.first == group.last:
        message = _("Grade %s cannot be a group alone: its table would tell an alias's grade.")
        raise _refusal(message % group.first)


def _refusal(message: str) -> Refusal:
    return Refusal(message, field="age_groups")


@write_lock()
def change_age_groups(
    *, actor: Actor, season: Season, age_groups: Sequence[str]
) -> list[GroupSize]:
    """No total rests on them, so nothing is added up again."""
    access.require_organiser(actor)
    calendar.require_open(season)
    season.age_groups = checked_groups(age_groups)
    check_rules_fit(season)
    season.save(update_fields=["age_groups"])

    season.standings.exclude(age_group="").update(age_group="")
    for key in season.age_groups:
        season.standings.filter(grade__range=AgeGroup.of(key)).update(age_group=key)
    lines = season.lines.exclude(standing=None)
    own_group = Standing.objects.filter(pk=OuterRef("standing")).values("age_group")
    lines.exclude(grade=None).update(age_group=Subquery(own_group))
    lines.filter(grade=None).exclude(age_group="").update(age_group="")
    public_groups.update(season, set(lines.values_list("county", flat=True).distinct()))
    return group_sizes(season)


def check_rules_fit(season: Season) -> None:
    for rule in season.award_rules.exclude(age_group=""):
        try:
            check_scope(rule.basis, rule.scope, season)
        except Refusal as refusal:
            message = _("“%(card)s” is won in an age group that would go. Change that card first.")
            raise _refusal(message % {"card": rule.card}) from refusal


def group_sizes(season: Season) -> list[GroupSize]:
    ranked = season.standings.filter(division__in=Division.values).values_list("age_group")
    counted = ranked.annotate(
        Count("pk"), listed=Count("pk", filter=Q(line__age_group=F("age_group")))
    )
    sizes = {key: (entries, entries - listed) for key, entries, listed in counted}
    return [
        GroupSize(division, name, *sizes.get(key, (0, 0)))
        for division in Division
        for key, name in season.groups_of(division).items()
    ]

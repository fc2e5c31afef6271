"""What age groups and the tables of groups and counties are called."""

from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import MAX_GRADE
from vuk_league.hungarian.counties import COUNTIES
from vuk_league.results.scopes import EACH, AgeGroup, Scope


def group_name(key: str) -> str:
    group = AgeGroup.of(key)
    if group.first == group.last:
        return _("Grade %(grade)s") % {"grade": group.first}
    if group.last == MAX_GRADE:
        return _("Grades %(first)s and up") % group._asdict()
    return _("Grades %(first)s–%(last)s") % group._asdict()


def scope_name(scope: Scope) -> str:
    """Empty for the national table."""
    county, group = scope
    parts = (
        _("in each county") if county == EACH else COUNTIES.get(county),
        _("in each age group") if group == EACH else group and group_name(group),
    )
    return " · ".join(filter(None, parts))

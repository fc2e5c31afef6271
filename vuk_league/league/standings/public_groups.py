"""Which aliases may stand in the public table of their age group.

An alias's county is public, so its age group would put it among the few aliases of that county and
age. A county's aliases are listed only while each such set is a crowd. It is all of them or none:
were just one group held back, its aliases would be those who are missing from the others.
"""

from collections import defaultdict
from collections.abc import Collection

from vuk_league.league import visibility
from vuk_league.league.models import Division, Season, Standing


def update(season: Season, counties: Collection[str]) -> None:
    """After a change in who the aliases of these counties are, or in their schools or grades."""
    keys = season.groups_of(Division.INDIVIDUALS)
    for county in counties if keys else ():
        aliases = season.lines.filter(division=Division.INDIVIDUALS, county=county, named=None)
        groups = defaultdict(list)
        for key, *origin in aliases.values_list(
            "standing__age_group", "standing__player__club__school", "standing__grade"
        ):
            groups[key].append(visibility.Origin(*origin))
        if not all(map(visibility.is_crowd, groups.values())):
            aliases.exclude(age_group="").update(age_group="")
            continue
        for key in groups:
            members = Standing.objects.filter(
                season=season, division=Division.INDIVIDUALS, county=county, age_group=key
            )
            aliases.filter(standing__in=members).exclude(age_group=key).update(age_group=key)

"""Every school needs a county, or its teams are missing from the county's table."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from vuk_league.hungarian.settlements import county_of
from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, School
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings.derivation import derive_schools


def evident_county(settlement: str) -> str:
    """By the gazetteer, or else by the settlement's other schools, if they agree."""
    if county := county_of(settlement):
        return county
    neighbours = School.objects.filter(settlement_key=fold(settlement)).exclude(county="")
    counties = set(neighbours.values_list("county", flat=True))
    return counties.pop() if len(counties) == 1 else ""


def county_needed(settlement: str) -> Refusal:
    return Refusal(
        _("We cannot tell which county “%s” is in. Choose it, or “Külföld” for a school abroad.")
        % settlement,
        field="county",
    )


def without_county() -> QuerySet[School]:
    """Each carries `has_club`, and those that have one come first."""
    has_club = Exists(Club.objects.filter(school=OuterRef("pk")))
    found = School.objects.filter(county="").annotate(has_club=has_club)
    return found.order_by("-has_club", "settlement_key", "sort_key")


@write_lock()
def give_counties(*, actor: Actor, counties: Mapping[str, str]) -> int:
    """By the schools' public ids. One that has got a county meanwhile keeps it."""
    access.require_organiser(actor)
    schools = list(School.objects.filter(county="", public_id__in=counties))
    for school in schools:
        school.county = counties[school.public_id]
    School.objects.bulk_update(schools, ["county"])
    derive_schools([school.pk for school in schools])
    return len(schools)

"""Finding and adding schools."""

from functools import lru_cache

from django.utils.translation import gettext as _

from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import fold, words
from vuk_league.league.intake.school_index import Entry, SchoolIndex
from vuk_league.league.ledger import ledger
from vuk_league.league.models import School
from vuk_league.league.refusals import required_text


def search_schools(text: str, *, limit: int = 8) -> list[School]:
    """By name and town in any order, without accents, abbreviated or half typed."""
    if not text.strip():
        return []
    entries = School.objects.order_by("pk").values_list("pk", "name", "settlement")
    ranked = _index(tuple(entries)).search(text, limit)
    schools = School.objects.in_bulk(ranked)
    return [schools[pk] for pk in ranked if pk in schools]


@lru_cache(maxsize=1)
def _index(entries: tuple[tuple[int, str, str], ...]) -> SchoolIndex:
    """Cached by its whole content, so no process can search a stale one."""
    return SchoolIndex(Entry(*entry) for entry in entries)


def schools_to_offer(*, name: str, settlement: str) -> list[School]:
    """The town's schools that a new name may mean. None if it is a known name anyway."""
    if School.objects.filter(settlement_key=fold(settlement), key=school_key(name)).exists():
        return []
    town = words(settlement)[:1]
    found = search_schools(f"{name} {settlement}", limit=5)
    return [school for school in found if words(school.settlement)[:1] == town]


@ledger()
def add_school(*, name: str, settlement: str, county: str = "") -> School:
    return find_or_add_school(name=name, settlement=settlement, county=county)


def find_or_add_school(
    *, name: str, settlement: str, county: str = "", om_code: str = ""
) -> School:
    """The school of that name in that town, however it is spaced or accented.

    Known details stand; missing ones are filled in. The caller holds the ledger.
    """
    name = required_text(name, field="school", limit=300, missing=_("The school is missing."))
    settlement = required_text(
        settlement, field="settlement", limit=100, missing=_("The settlement is missing.")
    )
    in_town = School.objects.filter(settlement_key=fold(settlement))
    school = in_town.filter(key=school_key(name)).first()
    school = school or School(name=name, settlement=settlement)
    if not county and not school.county:
        neighbour = in_town.exclude(county="").values_list("county", flat=True).first()
        county = "budapest" if fold(settlement).startswith("budapest") else neighbour or ""
    details = school.county or county, school.om_code or om_code
    if school.pk is None or details != (school.county, school.om_code):
        school.county, school.om_code = details
        school.save()
    return school

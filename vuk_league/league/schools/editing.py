"""Adding and correcting schools."""

from django.utils.translation import gettext as _

from vuk_league.hungarian.counties import ABROAD
from vuk_league.hungarian.figures import read_om_code
from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.settlements import county_of
from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import FormerName, School
from vuk_league.league.refusals import Refusal, refusing_unreadable, required_text
from vuk_league.league.schools.counties import county_needed, evident_county
from vuk_league.league.schools.finding import find_school
from vuk_league.league.standings.derivation import derive_schools


@write_lock()
def add_school(*, name: str, settlement: str, county: str = "") -> School:
    """Anybody who starts a club may."""
    return find_or_add_school(name=name, settlement=settlement, county=county)


def find_or_add_school(
    *, name: str, settlement: str, county: str = "", om_code: str = ""
) -> School:
    """Known details stand; missing ones are filled in."""
    assert_locked()
    name, settlement = check_school(name, settlement)
    school = find_school(name=name, settlement=settlement)
    school = school or School(name=name, settlement=settlement)
    if not county and not school.county:
        county = evident_county(settlement)
    details = school.county or county, school.om_code or om_code
    if school.pk is None or details != (school.county, school.om_code):
        was_known = school.pk is not None
        school.county, school.om_code = details
        school.save()
        if was_known:
            derive_schools([school.pk])
    return school


def check_school(name: str, settlement: str) -> tuple[str, str]:
    return (
        required_text(name, field="school", limit=300, missing=_("The school is missing.")),
        required_text(
            settlement, field="settlement", limit=100, missing=_("The settlement is missing.")
        ),
    )


@write_lock()
def change_school(
    *, actor: Actor, school: School, name: str, settlement: str, county: str, om_code: str
) -> None:
    """A county that is left empty, or left as it was, follows the settlement."""
    access.require_organiser(actor)
    name, settlement = check_school(name, settlement)
    others = School.objects.exclude(pk=school.pk)
    if others.filter(settlement_key=fold(settlement), key=school_key(name)).exists():
        raise Refusal(
            _("%(settlement)s has a school of this name already. Merge the two instead.")
            % {"settlement": settlement},
            field="name",
        )
    with refusing_unreadable(field="om_code"):
        om_code = read_om_code(om_code) if om_code.strip() else ""
    school.refresh_from_db()
    if settlement != school.settlement and county == school.county != ABROAD:
        county = county_of(settlement) or county
    if not (county := county or evident_county(settlement)):
        raise county_needed(settlement)
    if (school.settlement_key, school.key) != (fold(settlement), school_key(name)):
        remember_name(of=school, bearer=school)
    school.name, school.settlement = name, settlement
    school.county, school.om_code = county, om_code
    school.save()
    derive_schools([school.pk])


def remember_name(*, of: School, bearer: School) -> None:
    FormerName.objects.update_or_create(
        settlement_key=of.settlement_key, key=of.key, defaults={"school": bearer}
    )

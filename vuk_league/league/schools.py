"""Finding and adding schools."""

from django.utils.translation import gettext as _

from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.text import fold
from vuk_league.league.models import School
from vuk_league.league.refusals import required_text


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

"""Loading a register of schools, such as the state's KIR export."""

from dataclasses import dataclass, field

from vuk_league.hungarian.schools import school_key
from vuk_league.hungarian.settlements import county_of
from vuk_league.hungarian.text import fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.account_messages import describe_at, describe_spot, refuse_open_questions
from vuk_league.league.lock import write_lock
from vuk_league.league.models import FormerName, School
from vuk_league.league.refusals import Refusal
from vuk_league.league.schools import editing
from vuk_league.league.standings.derivation import derive_schools
from vuk_league.sheets.accounting import Account, Spot
from vuk_league.sheets.limits import Limits
from vuk_league.sheets.schools import SchoolLine, read_schools
from vuk_league.sheets.table import Table

LIMITS = Limits(max_bytes=20_000_000, max_lines=100_000)


@dataclass
class Loading:
    added: int = 0
    completed: int = 0
    """Known schools that lacked a county or an OM code."""
    faults: list[str] = field(default_factory=list)


def load_register(*, actor: Actor, table: Table, account: Account | None = None) -> Loading:
    """Adds and completes, and never overwrites, so loading it again changes nothing.

    An organiser cannot mend the state's file, so a bad line or cell is reported and passed over.
    """
    access.require_organiser(actor)
    account = account or Account()
    lines = read_schools(table, account)
    refuse_open_questions(account)
    loading = Loading()
    listed = [school for line in lines if (school := _school_of(line, loading))]
    _store(listed, loading)
    return loading


def _school_of(line: SchoolLine, loading: Loading) -> School | None:
    spot = Spot(line.sheet, line.line)
    loading.faults += [describe_at(spot, problem) for problem in line.problems.values()]
    if line.problems.keys() & {"name", "settlement"}:
        return None
    try:
        name, settlement = editing.check_school(line.name, line.settlement)
    except Refusal as refusal:
        loading.faults.append(f"{describe_spot(spot)}: {refusal.message}")
        return None
    county = "" if "county" in line.problems else line.county
    return School(
        name=name,
        settlement=settlement,
        county=county or county_of(settlement),
        om_code="" if "om_code" in line.problems else line.om_code,
    )


@write_lock()
def _store(listed: list[School], loading: Loading) -> None:
    stored = {school.pk: school for school in School.objects.defer("folded", "sort_key")}
    former = FormerName.objects.values_list("settlement_key", "key", "school")
    known = {(town, key): stored[pk] for town, key, pk in former}
    known |= {(school.settlement_key, school.key): school for school in stored.values()}
    new, completed = [], set()
    for school in listed:
        found = known.setdefault((fold(school.settlement), school_key(school.name)), school)
        details = found.county or school.county, found.om_code or school.om_code
        if found is school:
            new.append(school)
        elif details != (found.county, found.om_code):
            found.county, found.om_code = details
            if found.pk:
                completed.add(found)
    School.objects.bulk_create(new, batch_size=1000)
    School.objects.bulk_update(completed, ["county", "om_code"], batch_size=200)
    derive_schools([school.pk for school in completed])
    loading.added, loading.completed = len(new), len(completed)

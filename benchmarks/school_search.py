"""Real spellings against a school register: `python -m benchmarks.school_search SCHOOLS SPELLINGS`.

SCHOOLS is any register that the desk can load. SPELLINGS is a UTF-8 table, separated by `;`, with
the columns `school_name`, `city` and `corrected_school_name`.
"""

import argparse
import csv
import sys
from pathlib import Path

from benchmarks.scratch_site import scratch_site
from vuk_league.hungarian.schools import school_key

TARGET_SHARE = 30 / 33


def measure(register: Path, spellings: Path) -> bool:
    # These import models, which needs Django to be set up.
    from vuk_league.league.access import SHELL
    from vuk_league.league.models import School
    from vuk_league.league.schools.finding import search_schools
    from vuk_league.league.schools.register import load_register
    from vuk_league.sheets.reading import read_file

    loaded = load_register(actor=SHELL, table=read_file(register.read_bytes())).added
    known = set(School.objects.values_list("key", flat=True))
    with spellings.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=";"))
    cases = [row for row in rows if school_key(row["corrected_school_name"] or "") in known]
    print(f"{loaded} schools; {len(cases)} of {len(rows)} spellings name one of them")

    def count(label: str, pattern: str) -> int:
        first = among_three = 0
        for case in cases:
            text, right = pattern.format(**case), school_key(case["corrected_school_name"])
            offered = [school.key for school in search_schools(text, limit=3)]
            first += offered[:1] == [right]
            among_three += right in offered
            if right not in offered:
                print(f"  missed: {text} -> {case['corrected_school_name']}")
        print(f"{label}: {among_three} among the first three, {first} first")
        return among_three

    with_town = count("name and town", "{school_name} {city}")
    count("name alone", "{school_name}")
    return bool(cases) and with_town / len(cases) >= TARGET_SHARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schools", type=Path)
    parser.add_argument("spellings", type=Path)
    arguments = parser.parse_args()
    with scratch_site():
        sys.exit(0 if measure(arguments.schools, arguments.spellings) else 1)


if __name__ == "__main__":
    main()

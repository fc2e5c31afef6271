"""Which county a settlement is in.

settlements.csv has the 3,155 settlements of the Hungarian Central Statistical Office's gazetteer
of 2024, by way of github.com/ferenci-tamas/IrszHnk.
"""

import csv
import re
from collections import defaultdict
from functools import cache
from importlib.resources import files

from vuk_league.hungarian.counties import read_county
from vuk_league.hungarian.text import clean, fold, words

_POSTCODE = re.compile(r"^(?:h-?)?\d{4}\W*|\W*\d{4}\W*$")
_PART_OF_IT = re.compile(r" ?[-–].*")


def county_of(settlement: str) -> str:
    """The key in `COUNTIES`, or "" if the settlement is unknown or may be in either of two.

    A postcode, a district of Budapest and a part after a hyphen, as in Pécs-Vasas, are passed over.
    """
    name = _POSTCODE.sub("", clean(settlement).casefold())
    if words(name)[:1] in (["budapest"], ["bp"]):
        return "budapest"
    name = _PART_OF_IT.sub("", name)
    # Only their accents tell Komló from Kömlő.
    alike = _by_folded_name().get(fold(name), {})
    counties = {alike[name]} if name in alike else set(alike.values())
    return counties.pop() if len(counties) == 1 else ""


@cache
def _by_folded_name() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = defaultdict(dict)
    lines = files(__package__).joinpath("settlements.csv").read_text("utf-8").splitlines()
    for name, county in csv.reader(lines[1:]):
        found[fold(name)][name.casefold()] = read_county(county)
    return found

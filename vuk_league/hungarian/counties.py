"""Hungary's counties, with the capital and a place for schools abroad."""

from vuk_league.hungarian.problems import unreadable
from vuk_league.hungarian.text import words

ABROAD = "kulfold"
COUNTIES: dict[str, str] = {
    "bacs-kiskun": "Bács-Kiskun",
    "baranya": "Baranya",
    "bekes": "Békés",
    "borsod-abauj-zemplen": "Borsod-Abaúj-Zemplén",
    "budapest": "Budapest",
    "csongrad-csanad": "Csongrád-Csanád",
    "fejer": "Fejér",
    "gyor-moson-sopron": "Győr-Moson-Sopron",
    "hajdu-bihar": "Hajdú-Bihar",
    "heves": "Heves",
    "jasz-nagykun-szolnok": "Jász-Nagykun-Szolnok",
    "komarom-esztergom": "Komárom-Esztergom",
    "nograd": "Nógrád",
    "pest": "Pest",
    "somogy": "Somogy",
    "szabolcs-szatmar-bereg": "Szabolcs-Szatmár-Bereg",
    "tolna": "Tolna",
    "vas": "Vas",
    "veszprem": "Veszprém",
    "zala": "Zala",
    ABROAD: "Külföld",
}

_SPELLINGS = {
    **{slug.split("-")[0]: slug for slug in COUNTIES},
    **{slug.replace("-", ""): slug for slug in COUNTIES},
    "baz": "borsod-abauj-zemplen",
    "gyms": "gyor-moson-sopron",
    "jnsz": "jasz-nagykun-szolnok",
    "szolnok": "jasz-nagykun-szolnok",
    "szszb": "szabolcs-szatmar-bereg",
    "szabolcsszatmar": "szabolcs-szatmar-bereg",
    **dict.fromkeys(("bp", "fovaros", "budapestfovaros"), "budapest"),
    **dict.fromkeys(("kulfoldi", "hatarontuli", "abroad"), ABROAD),
}
_FILLERS = {"varmegye", "megye", "vm", "m", "county"}


def read_county(text: str) -> str:
    """The key in `COUNTIES` of a county's present, former or short name."""
    spelling = "".join(word for word in words(text) if word not in _FILLERS)
    if spelling not in _SPELLINGS:
        raise unreadable("county_unknown", value=text)
    return _SPELLINGS[spelling]

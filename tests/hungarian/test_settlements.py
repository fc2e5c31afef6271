import pytest

from vuk_league.hungarian.settlements import county_of


@pytest.mark.parametrize(
    ("settlement", "county"),
    [
        (" PÉCS ", "baranya"),
        ("gyor", "gyor-moson-sopron"),
        ("Gyõr", "gyor-moson-sopron"),
        ("7621 Pécs", "baranya"),
        ("Pécs, 7621", "baranya"),
        ("Miskolc-Diósgyőr", "borsod-abauj-zemplen"),
        ("Budapest XI. kerület", "budapest"),
        ("1111 Bp.", "budapest"),
        ("Komló", "baranya"),
        ("Kömlő", "heves"),
        ("Komlo", ""),
        ("Komoro", "szabolcs-szatmar-bereg"),
        ("Komárom (Szlovákia)", ""),
        ("Kolozsvár", ""),
        ("", ""),
    ],
)
def test_county_follows_from_the_settlement_or_is_left_open(settlement, county):
    assert county_of(settlement) == county

import pytest

from vuk_league.hungarian.figures import read_code, read_land, read_om_code, read_row_number
from vuk_league.hungarian.problems import Unreadable


@pytest.mark.parametrize("value", ["27", "27,0", "27.00", "27 km2", "27 km²", " 27 ", 27, 27.0])
def test_land(value):
    assert read_land(value) == 27


@pytest.mark.parametrize(
    "value",
    [
        "123456",
        123456.0,
        "123 456",
        "123\xa0456",
        "123,456",
        "123456.0",
        "123-456",
        "'123456",
        "123,456.00",
    ],
)
def test_code(value):
    assert read_code(value) == 123456


@pytest.mark.parametrize(
    "value", ["27123", 27123.0, "027123", "OM 027123", "027123/001", '="027123"']
)
def test_an_om_code_gets_its_leading_zero_back(value):
    assert read_om_code(value) == "027123"


@pytest.mark.parametrize(
    ("read", "value", "code"),
    [
        (read_land, "27,5", "land_not_whole"),
        (read_land, "-3", "land_out_of_range"),
        (read_land, 1000, "land_out_of_range"),
        (read_land, "1.000", "land_unreadable"),
        (read_land, "27²", "land_unreadable"),
        (read_land, True, "land_unreadable"),
        (read_land, "", "land_missing"),
        (read_code, "12345x", "code_unreadable"),
        (read_code, "1,23E+05", "code_unreadable"),
        (read_code, "9" * 5000, "code_unreadable"),
        (read_code, None, "code_missing"),
        (read_om_code, "71234567890", "om_code_unreadable"),
        (read_row_number, 0, "row_number_unreadable"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_figure_names_its_cause(read, value, code):
    with pytest.raises(Unreadable, match=code):
        read(value)

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from vuk_league.hungarian.alphabet import sort_key


@pytest.mark.parametrize(
    "order",
    [
        pytest.param("Cukor, Csaba, Oszkár, Ödön, Zoltán, Zsófi", id="digraphs and ö are letters"),
        pytest.param("Dudás, Dzurják, Dzsida, Ede", id="dz and dzs"),
        pytest.param("Ábel, Adél, Ágnes, Anna", id="long vowels do not count"),
        pytest.param("kor, kór, Kór, kör, kőr", id="until all else is equal"),
        pytest.param("veszély, vessző, veszt", id="ssz is sz twice"),
        pytest.param("Kis Anna, Kisbán Ede, Kis-Tóth Pál, Kis Zoltán", id="spaces do not count"),
        pytest.param("Saád, Šafár, Sas, Søren, Sós, Яна", id="foreign letters"),
        pytest.param("Hiúz, Hiúz 9, Hiúz 42, Hiúz 100, Hiúzok", id="numbers by value"),
    ],
)
def test_hungarian_order(order):
    expected = order.split(", ")
    assert sorted(expected, key=sort_key) == expected


@given(st.text())
@example("Ж" * 2000)
@example("İſ ſz")
def test_a_key_is_digits_that_fit_an_index(text):
    key = sort_key(text)
    assert key.isascii()
    assert key.isdigit()
    assert len(key) <= 1000

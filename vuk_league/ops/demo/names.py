"""Invented people, schools and teams. The towns are real; any other likeness is chance."""

from random import Random

_FAMILY = """
    Nagy Kovács Tóth Szabó Horváth Varga Kiss Molnár Németh Farkas Balogh Papp Takács Juhász Lakatos
    Mészáros Oláh Simon Rácz Fekete Szilágyi Török Fehér Gál Pintér Szűcs Kocsis Orsós Fodor Sipos
    Csonka Zsoldos Ökrös Győri Szőke Veres Hegedűs Erdős Bíró Király
""".split()  # noqa: SIM905
_GIVEN = """
    Hanna Anna Zoé Luca Léna Emma Boglárka Lili Zsófia Réka Dorka Csenge Panna Flóra Örsi Eszter
    Sára Bence Máté Levente Dominik Marcell Noel Dániel Zalán Ádám Olivér Botond Milán Áron Győző
    Csaba Zsombor Gergő Bálint Kristóf
""".split()  # noqa: SIM905
_PATRONS = """
    Csillagfürt Tölgyfaliget Nádirigó Kökörcsin Harmatcsepp Szélrózsa Hársvirág Pipacsmező
    Kőrisliget Bükkfa Napsugár Vadvirág Ezüstfenyő Patakparti Szitakötő
""".split()  # noqa: SIM905
_SCHOOL_KINDS = (
    "Általános Iskola",
    "Általános Iskola és Gimnázium",
    "Általános és Művészeti Iskola",
)
_TEAM_STARTS = "Mecseki Villámló Éjszakai Bátor Nádasi Settenkedő Sziklai Tüzes Ezüst Vidám".split()  # noqa: SIM905
_TEAM_ENDS = "Farkasok Hiúzok Baglyok Vidrák Sólymok Borzok Hódok Medvék Rókák Sünik".split()  # noqa: SIM905

TOWNS = {
    "Pécs": "Baranya",
    "Komló": "Baranya",
    "Budapest": "Budapest",
    "Szeged": "Csongrád-Csanád",
    "Debrecen": "Hajdú-Bihar",
    "Győr": "Győr-Moson-Sopron",
    "Miskolc": "Borsod-Abaúj-Zemplén",
    "Kaposvár": "Somogy",
    "Eger": "Heves",
    "Gödöllő": "Pest",
    "Kőszeg": "Vas",
    "Veszprém": "Veszprém",
    "Kecskemét": "Bács-Kiskun",
    "Szekszárd": "Tolna",
}


def person(random: Random) -> str:
    return f"{random.choice(_FAMILY)} {random.choice(_GIVEN)}"


def school(number: int) -> tuple[str, str]:
    """A name and a town, different for each of the first 210 numbers."""
    patron, kind = _PATRONS[number % len(_PATRONS)], _SCHOOL_KINDS[number % len(_SCHOOL_KINDS)]
    return f"{patron} {kind}", list(TOWNS)[number % len(TOWNS)]


def teams(random: Random) -> list[str]:
    names = [f"{start} {end}" for start in _TEAM_STARTS for end in _TEAM_ENDS]
    return random.sample(names, len(names))

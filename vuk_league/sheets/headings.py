"""What a column's heading means, and which row holds the headings."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from vuk_league.hungarian.problems import Problem, Unreadable, problem, unreadable
from vuk_league.hungarian.text import as_text, fold, words
from vuk_league.sheets.accounting import Spot
from vuk_league.sheets.table import Cell, SheetRow, Table

HEADER_SEARCH_ROWS = 50
MAX_OPPONENTS = 5

# Spelt without accents, spaces or articles; of two columns, the earlier spelling wins.
# Headings match whole, so that "Anyja neve" can never pass for a name.
_SPELLINGS = {
    "name": "tanuloneve tanulonev diakneve diaknev jatekosneve jatekosnev versenyzoneve"
    " gyermekneve gyerekneve csapattagneve tanuloteljesneve pupilname pupilsname studentname"
    " studentsname playername nev neve teljesnev viseltnev nevek nevsor name fullname names"
    " tanulo diak versenyzo gyermek gyerek csapattag pupil student"
    " tanulok diakok jatekosok versenyzok csapattagok tagok pupils students players members",
    "family_name": "vezeteknev vezetekneve csaladnev csaladinev csaladineve tanulovezetekneve"
    " viseltcsaladinev viseltnevvezeteknev viseltvezeteknev"
    " familyname surname lastname",
    "given_name": "keresztnev keresztneve utonev utoneve utonevek tanulokeresztneve tanuloutoneve"
    " viseltutonev viseltnevkeresztnev viseltnevutonev viseltkeresztnev"
    " givenname givennames firstname forename",
    "class_label": "osztaly osztalya oszt osztalyneve osztalyjele tanuloosztalya osztalycsoport"
    " evfolyamosztaly osztalyevfolyam gyermekosztalya diakosztalya ideiosztaly jelenlegiosztaly"
    " class classlabel classname form betujel osztalybetujele",
    "grade": "evfolyam evfolyama evf tanuloevfolyama grade yeargroup year",
    "team": "csapat csapatnev csapatneve csapata team teamname",
    "reserve": "tartalek tartalekok tartalekjatekos tartalekjatekosok reserve reserves",
    "school": "iskola iskolaneve iskolanev iskolaja iskolankneve iskolank iskolamegnevezese"
    " intezmenymegnevezese intezmenyneve intezmenynev intezmeny school schoolname institution",
    "settlement": "telepules telepulese telepulesneve telepulesnev iskolatelepulese"
    " feladatellatasihelytelepulese intezmenytelepulese intezmenyszekhelyenektelepulese"
    " szekhelytelepulese varos helyseg kozseg settlement town city",
    "county": "varmegye megye feladatellatasihelyvarmegyeje feladatellatasihelymegyeje"
    " intezmenyszekhelyenekvarmegyeje intezmenyszekhelyenekmegyeje county",
    "om_code": "iskolaomazonositoja intezmenyomazonositoja omazonosito omkod omszam om omcode omid",
    "code": "jatekoskod jatekoskodja kod kodja playercode code",
    "player": "jatekos player",
    "date": "datum jatszmadatuma jatekdatuma nap idopont date playedon gamedate day",
    "timestamp": "idobelyeg idobelyegzo timestamp",
    "as_written": "kodokafuzetszerint codesaswritten",
    "recorded": "helybenrogzitett recordedatanevent",
    "land": "terulet terulete sajatterulet jatekosterulete land ownland playerland playersland"
    " territory area",
    "conceded": "feladta feladtak feladas feladtakod conceded concededby resigned",
    "booklet": "fuzet fuzetszam fuzetszama versenyfuzet booklet bookletserial serial",
    "number": "sor sorszama row rownumber",
    "ordinal": "sorszam ssz sorsz no nr",
    "private": "anyjaneve anyjaszuletesineve anyjaleanykorineve szuletesidatum szuletesiido"
    " szuletesihely oktatasiazonosito oktatasiazonositoja mothersname dateofbirth birthdate",
}
_FIELDS = {
    spelling: (field, rank)
    for field, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
_OPPONENT = re.compile(
    r"(?P<before>[1-9])?(?:ellenfel|opponents?)(?P<inside>[1-9])?"
    r"(?:(?P<land>terulete?|s?land|territory|area)|(?P<code>(?:jatekos)?kod(?:ja)?|code))?"
    r"(?P<after>[1-9])?"
)
_ORDINALS = {
    word: str(number)
    for number, names in enumerate(
        ("elso first 1st", "masodik second 2nd", "harmadik third 3rd", "negyedik fourth 4th"), 1
    )
    for word in names.split()
} | {"otodik": "5", "fifth": "5", "5th": "5"}
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|km ?[2²]")
_ADULT = re.compile("anyja|apja|szulo|gondviselo|tanar|mother|father|parent|teacher")
_TOTAL = re.compile(r"(?:(?:mind)?osszesen|osszeg|letszam|(?:grand )?total|sum)\b")
_SHOWN_AS = {
    "name": ("név", "name"),
    "school": ("iskola", "school"),
    "settlement": ("település", "settlement"),
    "player": ("játékos", "player"),
    "date": ("dátum", "date"),
    "land": ("terület", "land"),
    "booklet": ("füzet", "booklet"),
    "number": ("sor", "row"),
    "opponent_1": ("ellenfél", "opponent"),
    "opponent_1_land": ("ellenfél területe", "opponent land"),
    **{f"opponent_{n}": (f"ellenfél {n}", f"opponent {n}") for n in range(2, 10)},
    **{
        f"opponent_{n}_land": (f"ellenfél {n} területe", f"opponent {n} land") for n in range(2, 10)
    },
}


@dataclass(frozen=True)
class Header:
    index: int
    """Its place among the table's rows, or -1 if the columns have no headings."""
    row: SheetRow
    columns: dict[str, int]
    rivals: Mapping[int, str] = field(default_factory=dict)
    """Other columns with as good a claim to a field, and with other contents."""

    def heading(self, field: str) -> str:
        """Or the column's letter, if it has none."""
        column = self.columns[field]
        written = as_text(self.row.cell(column)) if self.index >= 0 else ""
        return written or Spot(column=column).letter

    def refuse_rivals(self) -> None:
        for column in self.rivals:
            raise unreadable("column_repeated", value=self.row.cells[column])

    def overflow(self, row: SheetRow, table: Table) -> Problem | None:
        """An unquoted comma, as in `27,5`, pushes the rest of its line into the wrong columns."""
        if table.delimiter == "," and len(row.cells) > len(self.row.cells):
            return problem("extra_cells", value=row.cells[-1])
        return None


def field_of(heading: Cell) -> str | None:
    meaning = _meaning(heading)
    return meaning[0] if meaning else None


def fields_of(cells: Iterable[Cell]) -> set[str]:
    return {field for cell in cells if (field := field_of(cell))}


def is_total(row: SheetRow) -> bool:
    return bool(_TOTAL.match(fold(as_text(next(cell for cell in row.cells if cell != "")))))


def find_header(table: Table, wanted: Collection[str]) -> Header | None:
    """The first of the top rows that names the most of the wanted columns, if any names one."""
    counts = [
        len(fields_of(row.cells).intersection(wanted)) for row in table.rows[:HEADER_SEARCH_ROWS]
    ]
    if not any(counts):
        return None
    index = counts.index(max(counts))
    return header_at(table, index, wanted)


def header_at(table: Table, index: int, wanted: Collection[str]) -> Header:
    row = table.rows[index]
    ranked: dict[str, list[tuple[tuple[bool, int], int]]] = {}
    for column, cell in enumerate(row.cells):
        if (meaning := _meaning(cell)) and meaning[0] in wanted:
            rank = column in table.hidden_columns, meaning[1]
            ranked.setdefault(meaning[0], []).append((rank, column))
    below = table.rows[index + 1 : index + HEADER_SEARCH_ROWS]
    columns, rivals = {}, {}
    for name, found in ranked.items():
        (rank, column), *others = sorted(found)
        columns[name] = column
        for other_rank, other in others:
            if other_rank == rank and any(r.cell(other) not in ("", r.cell(column)) for r in below):
                rivals[other] = name
    return Header(index, row, columns, rivals)


def column_missing(field: str) -> Unreadable:
    hungarian, english = _SHOWN_AS[field]
    return unreadable("column_missing", column=hungarian, english=english)


def _meaning(heading: Cell) -> tuple[str, int] | None:
    return _look_up(heading) if isinstance(heading, str) and 0 < len(heading) <= 100 else None


@lru_cache(maxsize=1024)
def _look_up(heading: str) -> tuple[str, int] | None:
    folded = fold(heading)
    if _ADULT.search(folded) and "(" in folded:
        return None
    parts = words(_REMARK.sub(" ", folded))
    parts = parts[1:] if parts[:1] in (["a"], ["az"], ["the"]) else parts
    spelling = "".join(parts)
    if match := _OPPONENT.fullmatch("".join(_ORDINALS.get(part, part) for part in parts)):
        number = match["before"] or match["inside"] or match["after"] or 1
        # Beside "Ellenfél kódja", "Ellenfél" holds the name.
        return f"opponent_{number}{'_land' if match['land'] else ''}", 0 if match["code"] else 1
    return _FIELDS.get(spelling)

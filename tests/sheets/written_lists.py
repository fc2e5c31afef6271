"""Invented pupils, written down in the many ways that teachers do, with noise around them."""

from typing import NamedTuple

FAMILY = """
    Kovács Szabó Tóth Nagy Horváth Varga Kiss Molnár Németh Farkas Balogh Papp Takács Juhász Lakatos
    Mészáros Oláh Simon Rácz Fekete Szilágyi Török Fehér Gál Pintér Kocsis Deák Novák Bodnár Sipos
    Szűcs Lukács Király Kedves Vadász Ötvös Benedek Kis-Tóth Nguyen Szőke Polyák Bognár Csordás
""".split()  # noqa: SIM905
# The last line's are not among the given names that the reader knows.
GIVEN = """
    Anna Bence Hanna Máté Zoé Levente Luca Dominik Emma Marcell Léna Benedek Izsák Elek Márk Patrik
    Virág Csenge Ákos Ödön Őzike Áron Réka Botond Pál Ida Ede Győző Zsófia Erik Boglárka Örs
    Zerind Bazsó Enéh Radúzek Minh Tas Zorán
""".split()  # noqa: SIM905
TEAMS = ["Sasok", "Fürge Rókák", "Villám", "Vad Banda", "Bölények", "Kis Hercegek", "Erdei Manók"]
CLASS_FORMS = ["{g}.{s}", "{g}/{S}", "{g}. {s}", "{g}{s}", "{g}.{S}"]
CLASS_TITLES = [
    "{c}",
    "{c} osztály",
    "{c}:",
    "A {c}-ből:",
    "{c} (Kovácsné osztálya)",
    "{c} osztály névsora",
    "Osztály: {c}",
    "{g}. évfolyam",
    "{g}-{h}. osztály",
    "{ordinal}",
    "És még néhányan egy másik osztályból:",
]
ORDINALS = {3: "Harmadikosok:", 4: "Negyedikesek", 5: "Ötödikesek:", 6: "Hatodikosok:"}
TEAM_TITLES = ["Csapat: {t}", "{t} csapat", "{t}:", "{t}", "A csapat neve: {t}", "{p} csapata:"]
PUPIL_LINES = ["{n} {c}", "{i}. {n} ({c})", "- {n}, {c}", "{c} {n}", "{n} – {c}", "{n}: {c}"]
OPENINGS = [
    "Tisztelt Szervezők!",
    "---------- Forwarded message ---------\nFrom: Tanító Tekla <tekla@example.com>",
    "Szeretnénk nevezni a versenyre 2 csapattal.",
    "Iskola: Petőfi Sándor Általános Iskola, Komló",
    "Felkészítő tanár: Tanító Tekla",
]
CLOSINGS = [
    "Üdvözlettel:\nTanító Tekla\ntanítónő",
    "Köszönettel,\nTanító Tekla\n7300 Komló, Gagarin u. 4.\nTel.: +36 30 123 4567",
    "Komló, 2026. szeptember 20.\nTanító Tekla osztályfőnök",
    "Sent from my iPhone",
]
TITLES = ["Vadak Ura nevezés 2026/27", "Bolyai János Emlékverseny", "Készítette: Tanító Tekla"]
FOOTERS = ["Összesen: 12 fő", "Komló, 2026. szeptember 20.", "Tanító Tekla osztályfőnök"]
EXTRA_COLUMNS = {
    "Anyja neve": "Titkos Éva",
    "Születési dátum": "2014.03.04.",
    "Tanár e-mail": "titkos@example.com",
    "Lakcím": "7300 Komló, Titkos u. 4.",
    "Felkészítő": "Tanító Tekla",
    "Pólóméret": "M",
}


class Child(NamedTuple):
    name: str
    grade: int
    label: str
    team: str


def invent(rng):
    """Groups of classmates: a team of four, or some older pupils."""
    families = iter(rng.sample(FAMILY, 12))
    form, groups = rng.choice(CLASS_FORMS), []
    for grade, team in zip(rng.sample(range(3, 10), 3), rng.sample(TEAMS, 3), strict=True):
        section = rng.choice("abc")
        label = form.format(g=grade, s=section, S=section.upper())
        size, team = (4, team) if grade < 7 else (rng.randint(1, 4), "")
        names = [
            " ".join([next(families), *rng.sample(GIVEN, rng.choice([1, 1, 1, 2]))])
            for _ in range(size)
        ]
        groups.append([Child(name, grade, label, team) for name in names])
    return groups


def _without_teams(groups):
    return [child._replace(team="") for group in groups for child in group]


def _letter(rng, lines):
    opening = [line for line in OPENINGS if rng.random() < 0.3]
    return "\n".join([*opening, *lines, *rng.sample(CLOSINGS, rng.randint(0, 1))])


def one_a_line(rng, groups):
    children, form = _without_teams(groups), rng.choice(PUPIL_LINES)
    lines = [form.format(n=c.name, c=c.label, i=i) for i, c in enumerate(children, 1)]
    forgotten = rng.randrange(2 * len(lines))
    lines[forgotten : forgotten + 1] = [child.name for child in children[forgotten : forgotten + 1]]
    return _letter(rng, lines), children


def under_classes(rng, groups):
    lines = []
    for group in groups:
        _name, grade, label, _team = group[0]
        word = ORDINALS.get(grade, "Felsősök:")
        lines.append(rng.choice(CLASS_TITLES).format(c=label, g=grade, h=grade + 1, ordinal=word))
        lines.append(rng.choice(["\n", ", "]).join(child.name for child in group))
    return _letter(rng, lines), _without_teams(groups)


def classes_in_one_line(rng, groups):
    form = rng.choice(["{c}: {names}", "{names} ({c})", "{c} {names}"])
    parts = [form.format(c=g[0].label, names=", ".join(c.name for c in g)) for g in groups]
    return _letter(rng, [rng.choice(["; ", ", "]).join(parts)]), _without_teams(groups)


def under_teams(rng, groups):
    lines = []
    for group in groups:
        title = rng.choice(TEAM_TITLES).format(t=group[0].team, p=group[-1].name)
        lines.append(title if group[0].team else "Egyéni versenyzők:")
        lines += [f"{child.name} {child.label}" for child in group]
    return _letter(rng, lines), [child for group in groups for child in group]


def _sheet(rng, rows):
    delimiter = rng.choice(";\t")
    return "\n".join(delimiter.join(row) for row in rows)


def _with_extras(rng, header, rows):
    extras = rng.sample(sorted(EXTRA_COLUMNS), rng.randint(0, 3))
    rows = [[*header, *extras], *([*row, *map(EXTRA_COLUMNS.get, extras)] for row in rows)]
    titles, footers = ([[t] for t in texts if rng.random() < 0.3] for texts in (TITLES, FOOTERS))
    return _sheet(rng, [*titles, *rows, *footers])


def in_columns(rng, groups):
    children = [child for group in groups for child in group]
    header = [
        rng.choice(["Név", "Tanuló neve", "Name", "Résztvevő"]),
        rng.choice(["Osztály", "Class", "Évfolyam", "Hova jár"]),
        rng.choice(["Csapat", "Csapat neve", "Team", "Csoport"]),
    ]
    order = rng.sample(range(3), 3)
    rows = [[(child.name, child.label, child.team)[i] for i in order] for child in children]
    return _with_extras(rng, [header[i] for i in order], rows), children


def in_columns_without_headings(rng, groups):
    children = rng.sample(flat := [child for group in groups for child in group], len(flat))
    return _sheet(rng, [(child.name, child.label, child.team) for child in children]), children


def a_row_for_each_team(rng, groups):
    name = rng.choice(["{}. csapattag neve", "Tanuló {}", "{}. versenyző"])
    label = rng.choice(["{}. csapattag osztálya", "Osztály", "Osztály {}"])
    header = ["Csapat neve", *(form.format(n) for n in range(1, 5) for form in (name, label))]
    rows = [
        [group[0].team, *(cell for c in group for cell in (c.name, c.label)), *[""] * 6][:9]
        for group in groups
    ]
    return _with_extras(rng, header, rows), [child for group in groups for child in group]


LAYOUTS = [
    one_a_line,
    under_classes,
    classes_in_one_line,
    under_teams,
    in_columns,
    in_columns_without_headings,
    a_row_for_each_team,
]

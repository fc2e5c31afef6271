"""The command on files in the shapes of real ones."""

import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from vuk_league.league.models import Pupil

FILES = Path(__file__).parents[1] / "sheets" / "rosters"
TEAM = [(name, "5.a", "Hiúzok") for name in ("Minta Anna", "Példa Bence", "Próba Csenge")]
TEAM.append(("Teszt Dénes", "5.a", "Hiúzok"))


def seventh(*names):
    return [(name, "7.a", None) for name in names]


TWO = seventh("Minta Anna", "Példa Bence")


@pytest.fixture
def run(season):
    def run(file):
        out, err = io.StringIO(), io.StringIO()
        arguments = str(FILES / file), "--season", "2026/27", "--json"
        call_command("import_roster", *arguments, stdout=out, stderr=err)
        pupils = [(p["name"], p["class"], p["team"]) for p in json.loads(out.getvalue())]
        return pupils, err.getvalue()

    return run


@pytest.mark.parametrize(
    ("file", "pupils", "remark"),
    [
        ("second-sheet-dropped.xlsx", [*TEAM, *seventh("Szűcs Örsi")], ""),
        ("filtered-hidden-rows.xlsx", seventh("Minta Anna", "Próba Csenge"), "filtered rows: 2"),
        ("ms-forms-name2.csv", TWO, "“Name” is not used"),
        ("several-names-in-one-cell.csv", [*TWO, *seventh("Próba Csenge")], ""),
        ("footer-no-class.csv", TWO, "Line 6: “Tanító Tekla osztályfőnök”"),
        ("one-row-per-team.csv", [*TEAM, ("Szűcs Örsi", "5.a", "tartalék")], "Felkészítő tanár"),
        ("merged-class.ods", TWO, ""),
        ("accented-foreign-names.csv", seventh("Võ Thị Lan", "Simões João"), ""),
        ("same-pupil-twice.csv", seventh("Minta Anna") * 2, "Line 3: Minta Anna is added as a new"),
        ("home-town-splits-school.csv", TWO, "both Pécs and Kozármisleny"),
    ],
)
def test_file_gives_its_pupils_and_says_what_it_left_out_or_doubts(run, file, pupils, remark):
    found, remarks = run(file)
    assert sorted(found) == sorted(pupils)
    assert remark in remarks
    assert "New school: Minta Általános Iskola, Pécs" in remarks


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("second-sheet-no-header.xlsx", "Sheet “7.b”: This sheet has names too"),
        ("error-cells.xlsx", r"Line 3: A formula has failed here .“#N/A"),
        ("password-protected.ods", "protected with a password"),
        ("html-starting-with-div.xls", "HTML"),
    ],
)
def test_question_is_a_refusal_that_names_the_cause(run, file, cause):
    with pytest.raises(CommandError, match=cause):
        run(file)
    assert not Pupil.objects.exists()


def test_mended_file_warns_of_the_likely_duplicates(run):
    run("reimport-1-first.csv")
    warnings = run("reimport-2-mended.csv")[1].splitlines()
    assert len(warnings) == 2
    assert "may be the same child as Példa Bense" in warnings[0]
    assert "Line 4: Fa Ede" in warnings[1]


def test_harmless_extras_are_notes(run, sheet):
    found, remarks = run(
        sheet(
            "Bolyai János Emlékverseny",
            "Készítette: Tanító Tekla",
            "Iskola;Település;Név;Osztály;Tanár e-mail;Születési dátum;Kíséri;Tavalyi osztály",
            "Minta Iskola;Pécs;Minta Anna;7.a;t@example.com;2013.01.02.;Tanító Tekla;6.a",
            "Minta Iskola;Pécs;Példa Bence;7.a;t@example.com;2013.03.04.;Tanító Tekla;6.a",
            "Összesen;;2 fő",
        )
    )
    assert found == TWO
    assert remarks.count("Left out.") == 7
    assert "2013" not in remarks


def test_careless_spelling_renames_nobody(run, sheet):
    head = "iskola;település;név;osztály"
    run(sheet(head, "Minta Iskola;Pécs;Sipos Ákos;8.a"))
    code = Pupil.objects.get().code
    run(sheet(f"{head};kód", f"Minta Iskola;Pécs;ákos sipos;8.a;{code}"))
    assert Pupil.objects.get().name == "Sipos Ákos"

import pytest
from django.core.management import CommandError

from tests.factories import ClubFactory, SchoolFactory, make_individual, make_team, members
from vuk_league.league import codes
from vuk_league.league.models import Booklet, Club, Player, Pupil, School, Team

HEAD = "iskola;település;csapat;név;osztály;kód"
SASOK = [f"Minta Iskola;Pécs;Sasok;Minta {name};5.a" for name in ("Anna", "Bence", "Cili", "Anna")]
ZSOFI = "Minta Iskola;Pécs;;Minta Zsófi;8.b"


@pytest.fixture
def roster(season, command, sheet):
    def roster(*lines, season="2026/27"):
        return command("import_roster", sheet(HEAD, *lines), "--season", season, "--json")

    return roster


def faults(roster, *lines):
    before = Pupil.objects.count(), School.objects.count(), Team.objects.count()
    with pytest.raises(CommandError) as error:
        roster(*lines)
    assert (Pupil.objects.count(), School.objects.count(), Team.objects.count()) == before
    return str(error.value).splitlines()


def test_registers_approves_and_prints_the_pupils_in_the_files_order(roster, season):
    season.registration_closes_on = season.starts_on
    season.save()
    printed = roster(ZSOFI, *SASOK, "Minta Iskola;Pécs;tartalék;Szõke Gyõzõ;4/B")
    assert [(p["name"], p["class"], p["grade"], p["team"]) for p in printed] == [
        ("Minta Zsófi", "8.b", 8, None),
        *((f"Minta {name}", "5.a", 5, "Sasok") for name in ("Anna", "Bence", "Cili", "Anna")),
        ("Szőke Győző", "4/B", 4, "tartalék"),
    ]
    assert {p["school"] for p in printed} == {"Minta Iskola"}
    assert {int(p["code"]) for p in printed} == set(Pupil.objects.values_list("code", flat=True))
    assert Player.objects.filter(admission="approved").count() == Booklet.objects.count() == 6


def test_same_file_again_changes_nothing_even_with_namesakes(roster):
    lines = [*SASOK, ZSOFI, ZSOFI]
    assert roster(*lines) == roster(*lines)
    assert (Pupil.objects.count(), Booklet.objects.count(), Club.objects.count()) == (6, 6, 1)


def test_namesakes_in_two_teams_keep_their_codes_when_the_file_is_sorted_anew(roster):
    rokak = [line.replace("Sasok", "Rókák") for line in SASOK]
    first = roster(*SASOK, *rokak)
    assert roster(*rokak, *SASOK) == first[4:] + first[:4]


def test_same_name_in_another_town_is_another_school(roster):
    roster(ZSOFI, ZSOFI.replace("Minta Iskola", " minta  iskola "), ZSOFI.replace("Pécs", "Eger"))
    assert sorted(School.objects.values_list("settlement", flat=True)) == ["Eger", "Pécs"]


def test_every_bad_line_is_named_and_nothing_changes(roster):
    assert faults(
        roster,
        *SASOK[:3],
        "Minta Iskola;Pécs;;Minta Dani;5.a",
        "Minta Iskola;Pécs;Rókák;Minta Ede;7.a",
        "Más Iskola;Eger;tartalék;Minta Fanni;3.a",
        ZSOFI,
        f"{ZSOFI};123456",
    ) == [
        *(f"Line {n}: A team has exactly four players, but “Sasok” has 3." for n in (2, 3, 4)),
        "Line 5: Minta Dani is in grade 5. Up to grade 6, pupils play in a team of four, "
        "or as a reserve beside one.",
        "Line 6: Minta Ede is in grade 7. From grade 7, pupils play as individuals.",
        "Line 7: Minta Fanni can be a reserve only in a club that has a team this season.",
        "Line 9: 123456 fails its check digit: a digit is wrong, or two are swapped.",
    ]


def test_every_fault_of_one_line_is_named(roster):
    assert faults(roster, "Minta Iskola;;;Minta Dani;5.a;123456") == [
        "Line 2: Minta Dani is in grade 5. Up to grade 6, pupils play in a team of four, "
        "or as a reserve beside one.",
        "Line 2: The settlement is missing.",
        "Line 2: 123456 fails its check digit: a digit is wrong, or two are swapped.",
    ]


def test_file_cannot_change_a_registered_team(roster):
    roster(*SASOK)
    assert "with other members" in faults(roster, *SASOK[:3], SASOK[3].replace("Anna", "Dóra"))[0]
    assert "plays this season already" in faults(roster, SASOK[1].replace("Sasok", "Rókák"))[0]
    assert "plays this season already" in faults(roster, SASOK[1].replace("Sasok", "tartalék"))[0]


def test_code_corrects_a_name_but_never_takes_another_childs_place(roster):
    code = roster(ZSOFI)[0]["code"]
    assert roster(f"Minta Iskola;Pécs;;Minta Zsófia;8.c;{code}")[0]["name"] == "Minta Zsófia"
    assert Player.objects.get().class_label == "8.c"
    assert (
        "belongs to Minta Zsófia" in faults(roster, f"Minta Iskola;Pécs;;Minta Bence;8.b;{code}")[0]
    )
    assert "on line 2 too" in faults(roster, f"{ZSOFI};{code}", f"{ZSOFI};{code}")[0]


def test_sound_code_that_nobody_has_is_kept(roster):
    code = str(codes.with_check_digit(43210))
    assert roster(f"{ZSOFI};{code}")[0]["code"] == code


def test_pupil_is_recognised_a_class_higher_next_season(roster, command):
    older = roster(ZSOFI)[0]["code"]
    command("start_season", "2027/28")
    namesake, moved_up = roster(ZSOFI, ZSOFI.replace("8.b", "9/B"), season="2027/28")
    assert moved_up["code"] == older != namesake["code"]


@pytest.mark.parametrize(("other", "label"), [("2025/26", "7.b"), ("2028/29", "10.b")])
def test_pupil_is_recognised_in_an_earlier_season_and_after_a_gap(roster, command, other, label):
    code = roster(ZSOFI)[0]["code"]
    command("start_season", other)
    assert roster(ZSOFI.replace("8.b", label), season=other)[0]["code"] == code


@pytest.mark.parametrize(("clubs_drawn_on", "is_imported"), [(1, False), (2, True)])
def test_team_stays_with_its_teacher_but_takes_no_other_clubs_pupil_along(
    roster, command, season, clubs_drawn_on, is_imported
):
    school = SchoolFactory(name="Minta Iskola", settlement="Pécs")
    teams = [make_team(season, club=ClubFactory(school=school)) for _ in range(clubs_drawn_on)]
    known = [player.pupil for team in teams for player in members(team)[:2]]
    lines = [f"Minta Iskola;Pécs;Sasok;{pupil.name};6.a;{pupil.code}" for pupil in known]
    command("start_season", "2027/28")
    roster(*[*lines, *SASOK][:4], season="2027/28")
    assert Team.objects.get(season__slug="2027-28").club.is_imported == is_imported


def test_pupil_whom_a_teacher_registered_is_approved_and_stays_in_their_club(roster, season):
    club = ClubFactory(school=SchoolFactory(name="Minta Iskola", settlement="Pécs"))
    make_individual(season, "Minta Zsófi", club=club, class_label="8.b", approved=False)
    roster(ZSOFI)
    assert list(Player.objects.values_list("club", "admission")) == [(club.pk, "approved")]


def test_missing_file_and_missing_season_are_explained(season, command, sheet, tmp_path):
    with pytest.raises(CommandError, match=r"none\.csv: No such file"):
        command("import_roster", tmp_path / "none.csv", "--season", "2026/27")
    with pytest.raises(CommandError, match="There is no 2030/31 season yet"):
        command("import_roster", sheet(HEAD, ZSOFI), "--season", "2030/31")

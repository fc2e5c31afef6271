import pytest

from tests.engine.games import CARDS
from vuk_league.engine import Refusal, Unreadable, anonymise, check_log, rename_players, write_log

HEAD = "Játékosok: Bea, Kiss Zs.\n"


def faults(text):
    report = check_log(text, CARDS)
    return [(it.code, it.line) for it in report.findings if it.severity != "note"]


@pytest.mark.parametrize(
    "text",
    [
        "1.Bea:köröl.\r2. kiss zs: KÖRÖL.;",
        "Bea: kitesz Veréb; határra Veréb.; foglal Veréb > Kiss Zs.\nterület 27:23",
        "Bea: play Veréb; border Veréb/1 @Bea; capture Veréb→Kiss Zs.; land 27 - 23",
        "Lap: Hiúz = állat, 1 Ap, erõ 2, kétéltû.\nBea: kijátszik HIUZ",
        "Lap: X = trükk, 3 km², terület −1\nPakli: Kiss Zs. 40\nBea: play X; land 22 24",
        "Bea:\n(Kiss Zs.: Ap 0).\nVége: Kiss Zs. 25, Bea 25.",
    ],
)
def test_these_are_read(text):
    assert faults(HEAD + text) == []


@pytest.mark.parametrize(
    "line",
    [
        "Bea: terület 25",
        "Bea: terület 25 25 25",
        "Bea: Ap",
        "Bea: Ap 1 2",
        "Bea: Ap -1",
        "Bea: Ap " + "9" * 5000,
        "Bea: köröl Egér",
        "Bea: rejt Verem",
        "Bea: kijátszik",
        "Bea: kijátszik Egér ->",
        "Bea: kijátszik Egér, határra Egér",
        "Bea: kijátszik Egér + Egér",
        "Bea: határra Egér -> Bea",
        "Bea: támad Egér",
        "Bea: támad Egér + -> Egér",
        "Bea: etet Nád -> Egér -> Egér",
        "Bea: foglal Egér/x",
        "Bea: köröl (Bea: köröl",
        "Bea: (köröl)",
        "Bea: (Bea: )",
        "köröl",
        "(Bea: feladja)",
        "Játékosok: Bea, Anna",
        "Pakli: Bea",
        "Pakli: Bea 32, Bea 33",
        "Vége: Bea 25",
        "Vége: Bea 25, Bea 25",
        "Lap: X",
        "Lap: = állat",
        "Lap: X = állat, növény",
        "Lap: X = nagyon erős",
        "Lap: X = támadás 3",
        "Lap: X = méreg",
        "Lap: X = csak",
        "Lapp: X = állat",
    ],
    ids=lambda line: line[:40],
)
def test_these_are_syntax_faults(line):
    assert faults(HEAD + line) == [("syntax", 2)]


@pytest.mark.parametrize(
    "line",
    [
        "Pakli: Zoé 32",
        "Vége: Bea 25, Zoé 25",
        "Bea: foglal Egér -> Zoé",
        "Bea: támad Egér -> Egér @Zoé",
        "Bea: kijátszik Sáskajárás -> Zoé",
        "Zoé: köröl, köröl",
    ],
)
def test_a_stranger_is_noticed_anywhere(line):
    assert faults(HEAD + line) == [("unknown_player", 2)]


def test_without_players_only_that_is_reported():
    assert faults("") == faults("\n\nBea: köröl; terület 1 2") == [("player_count", 1)]


def test_unreadable_lines_come_together_and_nothing_is_replayed():
    report = check_log(HEAD + "Kiss Zs.: köröl\nBea: köröl;  fogal Egér\nBae: köröl", CARDS)
    assert [(it.line, it.column, it.params["nearest"][0]) for it in report.findings] == [
        (3, 14, "foglal"),
        (4, 1, "Bea"),
    ]
    assert (report.state, report.steps) == (None, [])


def test_the_limits_are_exact():
    assert faults(HEAD + "Bea: " + "pass;" * 5000) == []
    assert faults(HEAD + "Bea: " + "pass;" * 5001) == [("too_long", 2)]
    assert faults("Players: A, B\n#".ljust(200_000, "x")) == []
    assert faults("Players: A, B\n#é".ljust(200_000, "x")) == [("too_long", 1)]


def test_a_stored_log_has_no_names_or_comments_and_keeps_its_lines():
    text = "# Bea 5.a\nPlayers: Bea, Sas\nDeck: SAS 40\nbea: play Sas (Sas: play Sáskajárás -> Bea)"
    assert anonymise(text, CARDS) == (
        "\nPlayers: P1, P2\nDeck: P2 40\n1. P1: play Sas; (P2: play Sáskajárás -> P1)\n"
    )


def test_an_unreadable_log_cannot_be_anonymised():
    with pytest.raises(Unreadable):
        anonymise(HEAD + "Bea meg Anna játszott")


@pytest.mark.parametrize("names", [["Bea", "BEA"], ["Bea", "A: B"], ["Bea", "Vége"], ["Bea", ""]])
def test_names_that_would_not_read_back_are_refused(names):
    with pytest.raises(Refusal):
        write_log(names)
    with pytest.raises(Refusal):
        rename_players(HEAD, names)

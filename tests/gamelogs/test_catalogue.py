import json

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from tests.factories import DAY, make_individual
from tests.sheets.files import xlsx
from vuk_league import engine
from vuk_league.league.access import SHELL
from vuk_league.league.account_messages import OpenQuestions
from vuk_league.league.gamelogs import card_editing, declarations, rechecking
from vuk_league.league.gamelogs.catalogue import current_catalogue, invented_keys, search_cards
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import GameLog
from vuk_league.league.refusals import Refusal
from vuk_league.sheets.accounting import LEAVE, READ, Account
from vuk_league.sheets.reading import read_file, read_text

pytestmark = pytest.mark.django_db

LYNX = "animal, 1 Ap, strength 7, mammal"


def save(name="Hiúz", phrases=LYNX, **more):
    return card_editing.save_card(actor=SHELL, name=name, phrases=phrases, **more)


def preview(*lines):
    return card_editing.preview_import(actor=SHELL, workbook=read_text("\n".join(lines)))


def load(*lines, **more):
    return card_editing.import_cards(actor=SHELL, workbook=read_text("\n".join(lines)), **more)


@pytest.fixture
def submit(season):
    player, rival = make_individual(season), make_individual(season)

    def submit(*lines):
        return submit_log(
            actor=SHELL,
            pupil=player.pupil,
            text="\n".join(["Players: A, B", *lines]),
            seat=0,
            played_on=DAY,
            opponents=[rival.pupil.code],
        )

    return submit


def test_new_league_has_the_rulebooks_eight_cards():
    assert list(current_catalogue()) == list(engine.RULEBOOK_CARDS)
    assert len(current_catalogue()) == 8


def test_rulebook_card_can_be_completed_and_put_back():
    koala = current_catalogue().find("koala")
    mended = save("Koala", "animal, 5 Ap, strength 8", old=koala)
    assert current_catalogue().find("Koala").cost.amount == 5
    card_editing.remove_card(actor=SHELL, card=mended)
    assert current_catalogue().find("Koala") == koala


@pytest.mark.parametrize(
    ("card", "field"),
    [
        ({"name": "hiuz"}, "name"),
        ({"name": "Őz; Bak"}, "name"),
        ({"name": "Őz", "number": 7}, "number"),
        ({"name": "Őz", "number": 10**9}, "number"),
        ({"name": "Őz", "phrases": "animal, plant"}, "phrases"),
        ({"name": "Őz", "old": engine.RULEBOOK_CARDS.find("Koala")}, "name"),
    ],
)
def test_bad_card_is_refused_at_its_field(card, field):
    save(number=7)
    with pytest.raises(Refusal) as refused:
        save(**card)
    assert (refused.value.field, len(current_catalogue())) == (field, 9)


def test_only_organisers_change_the_catalogue(teacher):
    with pytest.raises(PermissionDenied):
        card_editing.save_card(actor=teacher, name="Hiúz", phrases=LYNX)
    with pytest.raises(PermissionDenied):
        card_editing.import_cards(actor=teacher, workbook=read_text("név\nHiúz"))
    with pytest.raises(PermissionDenied):
        card_editing.remove_card(actor=teacher, card=save())


def test_search_takes_name_number_or_phrase_without_accents():
    save(number=41)

    def found(query):
        return [card.name for card in search_cards(current_catalogue(), query)]

    assert found("HIUZ") == found("41") == ["Hiúz"]
    assert found("femlepke fazekas") == ["Fazekas-fémlepke"]
    assert found("hullo") == found("reptile") == ["Tobzosfarkú gyík"]


def test_changing_a_card_checks_only_the_logs_that_name_it(submit, run_jobs):
    by_name, by_number = submit("A: play hiuz"), submit("A: play 41")
    submit("A: pass")
    lynx = save(number=41)
    assert list(rechecking.logs_due()) == [by_name, by_number]
    run_jobs()
    assert set(GameLog.objects.values_list("verdict", flat=True)) == {"valid"}
    save("Vadmacska", number=41, old=lynx)
    run_jobs()
    assert [log.verdict for log in GameLog.objects.all()] == ["unverified", "valid", "valid"]


def test_several_hundred_cards_are_imported_and_a_second_time_change_nothing():
    lines = ["sorszám;név;típus;költség;erő"]
    lines += [f"{number};Állat {number};állat;2;{number % 20 + 1}" for number in range(600)]
    assert len(load(*lines, invented=True).changes) == len(invented_keys()) == 600
    assert current_catalogue().find("599").strength == 20
    again = load(*lines)
    assert (again.changes, again.unchanged) == ([], 600)


def test_each_bad_cell_has_its_message_and_nothing_is_saved():
    save(number=7)
    lines = "sorszám;név;költség;egyéb", "7;Őz;2;állat", "x;Borz;két;állat", "9;Hód;1;állat"
    problems = preview(*lines).problems
    assert [(*it.spot[1:], it.cell) for it in problems] == [(2, 0, "7"), (3, 0, "x"), (3, 2, "két")]
    assert problems[0].message == "The number 7 belongs to “Hiúz”."
    with pytest.raises(Refusal):
        load(*lines)
    assert current_catalogue().find("Hód") is None


def test_two_cards_may_swap_numbers_and_a_sheet_without_numbers_keeps_them():
    load("sorszám;név", "1;Őz", "2;Hód")
    load("sorszám;név", "2;Őz", "1;Hód")
    load("név;típus", "Őz;állat")
    assert engine.write_phrases(current_catalogue().find("2")) == "állat"


def test_ragged_rows_typed_by_hand_are_read():
    load("név;típus;költség;erő;egyéb", "Őz;állat;2;3;emlős, növényevő", "Nád;növény", "Köd")
    assert current_catalogue().find("Őz").diet == "herbivore"


def test_titles_a_total_and_remarks_make_no_card_and_no_trait():
    head = "# Lapok", "# 2026", "név,Ap,erő,Remarks"
    assert len(load(*head, "Őz,2,3,checked", "Összesen,2,3,").changes) == 1
    assert engine.write_phrases(current_catalogue().find("Őz")) == "2 Ap, erő 3"


def questions(workbook, account):
    with pytest.raises(OpenQuestions):
        card_editing.preview_import(actor=SHELL, workbook=workbook, account=account)
    return account.questions


@pytest.mark.parametrize("heading", ["Ár", "Mennyiért", ""])
def test_a_column_of_numbers_that_may_be_the_cost_is_one_question(heading):
    workbook = read_text(f"név;{heading};erő\nŐz;2;3\nHód;1;4")
    [question] = questions(workbook, Account())
    for answer, phrases in (("card_cost", "2 Ap, erő 3"), (LEAVE, "erő 3")):
        account = Account({question.key: answer})
        seen = card_editing.preview_import(actor=SHELL, workbook=workbook, account=account)
        assert engine.write_phrases(seen.changes[0].after) == phrases


def test_the_organiser_can_say_which_column_holds_the_names():
    workbook, account = read_text("Megnevezés;Ap\nNagy őz;2"), Account()
    questions(workbook, account)
    account = Account({account.columns[0].spot.key: "card_name"})
    seen = card_editing.preview_import(actor=SHELL, workbook=workbook, account=account)
    assert [change.after.name for change in seen.changes] == ["Nagy őz"]


def test_no_sheet_of_cards_is_dropped_for_a_longer_one():
    head = ["név", "Ap"]
    workbook = read_file(
        xlsx(Állatok=[head, ["Őz", 2], ["Hód", 1]], Más=[head, ["Köd", 1], ["Őz"]])
    )
    account = Account({question.key: READ for question in questions(workbook, Account())})
    seen = card_editing.preview_import(actor=SHELL, workbook=workbook, account=account)
    assert len(seen.changes) == 4
    assert [(problem.spot, problem.cell) for problem in seen.problems] == [(("Más", 3, 0), "Őz")]


def test_row_with_more_phrases_than_a_card_can_have_is_refused():
    cell = ", ".join(["támadás +1"] * 30)
    assert len(preview("név;egy;kettő", f"Őz;{cell};{cell}").problems) == 1


def test_declared_cards_are_offered_with_their_disagreements(submit):
    submit("Card: Borz = animal, 2 Ap, strength 3", "A: pass")
    submit("Lap: borz = erő 3, állat, 2 Ap", "A: köröl; Ap 1")
    submit("Card: Borz = animal, 2 Ap, strength 4", "Card: Koala = 5 Ap", "Card: Pávián = ?")
    badger, koala = declarations.offers()
    assert [(it.card.strength, it.logs) for it in badger.versions] == [(3, 2), (4, 1)]
    assert badger.disputed("en") == {"strength 3", "strength 4"}
    assert engine.write_phrases(koala.versions[0].card) == "állat, 5 Ap, erő 8, emlős"
    save("Borz", "animal, 2 Ap, strength 3")
    assert [len(offer.versions) for offer in declarations.offers()] == [1, 1]


def test_check_log_uses_the_leagues_cards(tmp_path, capsys):
    save()
    (tmp_path / "log").write_text("Players: A, B\nA: play Hiúz", "utf-8")
    call_command("check_log", str(tmp_path / "log"), "--json")
    assert json.loads(capsys.readouterr().out)["verdict"] == "valid"

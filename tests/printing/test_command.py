import pytest
from django.core.management import CommandError, call_command

from tests.factories import make_individual
from tests.printing import reading
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import issuing


def test_it_writes_every_approved_players_current_booklet(season, tmp_path, capsys):
    player = make_individual(season, "Szűcs Győző")
    make_individual(season)
    make_individual(season, approved=False)
    current = issuing.issue_next_booklet(actor=SHELL, player=player)
    out = tmp_path / "booklets.pdf"

    call_command("print_booklets", "--season", "2026/27", "--out", str(out))

    pages = reading.page_texts(out.read_bytes())
    assert len(pages) == 24
    (cover,) = (page for page in pages if "Szűcs Győző" in page)
    assert str(current.serial) in cover
    assert [bool(booklet.printed_at) for booklet in player.booklets.all()] == [False, True]
    assert "return address is not set" in capsys.readouterr().err


def test_it_can_fold_and_print_in_english(season, tmp_path):
    make_individual(season)
    out = tmp_path / "booklets.pdf"
    call_command("print_booklets", "--folded", season="2026/27", out=out, language="en")
    pages = reading.page_texts(out.read_bytes())
    assert len(pages) == 6
    assert "Game booklet" in pages[0]


def test_it_names_the_cause_when_it_cannot_print(season, tmp_path):
    out = tmp_path / "missing" / "booklets.pdf"
    with pytest.raises(CommandError, match="no 2030/31 season"):
        call_command("print_booklets", season="2030/31", out=out)
    with pytest.raises(CommandError, match="nobody to print"):
        call_command("print_booklets", season="2026/27", out=out)
    player = make_individual(season)
    with pytest.raises(CommandError, match=r"booklets\.pdf: No such file"):
        call_command("print_booklets", season="2026/27", out=out)
    assert player.booklets.get().printed_at is None

import json
from importlib import import_module

import cv2
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.factories import make_individual, make_team
from tests.printing import reading
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import issuing
from vuk_league.league.models import Booklet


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


@pytest.mark.parametrize("form", [[], ["--folded"]])
def test_boxes_are_where_the_file_says_and_empty(season, anna, bence, tmp_path, command, form):
    out, listed = tmp_path / "booklets.pdf", tmp_path / "boxes.json"
    command("print_booklets", "--season", "2026/27", "--out", out, "--boxes", listed, *form)
    rows = json.loads(listed.read_text())

    assert [(row["serial"], row["code"], row["number"]) for row in rows] == [
        (str(player.booklets.get().serial), str(player.pupil.code), number)
        for player in (anna, bence)
        for number in range(1, 47)
    ]
    assert [len(row["opponents"]) for row in rows[:46]] == [1] * 40 + [5] * 6
    pages = {row["page"] for row in rows[46:]}
    greys = {page: reading.greys(out.read_bytes(), page - 1, dots_per_mm=10) for page in pages}
    for row in rows[46:]:
        boxes = [*row["month"], *row["day"], *row["land"], row["conceded"]]
        for seat in row["opponents"]:
            boxes += [*seat["code"], *seat["land"], seat["conceded"]]
        for box in boxes:
            x, y, width, height = (round(figure * 10) for figure in box)
            inside = greys[row["page"]][y : y + height, x : x + width]
            assert inside[6:-6, 6:-6].min() == 255
            edges = inside[:3], inside[-3:], inside.T[:3], inside.T[-3:]
            assert max(edge[:, 9:-9].min(axis=0).max() for edge in edges) < 128


def test_corner_marks_tell_the_page_and_the_corner(season, anna, tmp_path, command):
    command("print_booklets", "--season", "2026/27", "--out", out := tmp_path / "booklets.pdf")
    finder = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    for place, page in enumerate(range(2, 8)):
        corners, ids, _ = finder.detectMarkers(reading.greys(out.read_bytes(), page, dots_per_mm=6))
        top_left = {
            int(mark): tuple(round(side / 6) for side in corner.reshape(4, 2)[0])
            for mark, corner in zip(ids.flat, corners, strict=True)
        }
        assert top_left == dict(enumerate([(7, 7), (133, 7), (133, 195), (7, 195)], 4 * place))


@pytest.mark.parametrize(("flags", "with_paws"), [([], 4), (["--animals-for-all"], 5)])
def test_individuals_get_the_plain_design_unless_told_otherwise(
    season, anna, tmp_path, command, flags, with_paws
):
    make_team(season)
    out = tmp_path / "booklets.pdf"
    command("print_booklets", "--season", "2026/27", "--out", out, *flags)
    assert reading.whole_text(out.read_bytes()).count("mancsot") == with_paws


def test_a_booklet_keeps_the_layout_that_it_was_last_printed_on(season, anna, tmp_path, command):
    assert Booklet.objects.get().layout is None
    for _ in ("first print", "reprint of the first layout"):
        command("print_booklets", "--season", "2026/27", "--out", tmp_path / "booklets.pdf")
        assert Booklet.objects.get().layout == 2
        Booklet.objects.update(layout=1)


def test_upgrade_takes_printed_booklets_for_the_first_layout(anna, bence):
    anna.booklets.update(printed_at=timezone.now())
    migration = import_module("vuk_league.league.migrations.0013_booklet_layouts")
    migration.mark_the_first_layout(apps, None)
    assert [player.booklets.get().layout for player in (anna, bence)] == [1, None]

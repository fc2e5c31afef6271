"""The two booklets of the organisers' scoring page, typed in as the page prints them."""

import re
from datetime import date
from pathlib import Path

import pytest
from django.utils import translation

from tests.factories import cards, make_individual, retype
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Standing, Verdict

DOCS = Path(__file__).parents[2] / "docs"


def numbered_tables(language):
    """The cells of each table whose lines begin with a row's number or a rank."""
    page = (DOCS / language / "scoring.md").read_text(encoding="utf-8")
    return [
        [line.strip("| ").split(" | ") for line in table.splitlines()]
        for table in re.findall(r"(?:^\| \d+ \|.*\n)+", page, re.MULTILINE)
    ]


@pytest.mark.parametrize("language", ["en", "hu"])
def test_two_booklets_earn_what_the_page_says(season, anna, bence, language):
    players = {"Anna": anna, "Bence": bence, "Csenge": make_individual(season, "Minta Csenge")}
    annas, bences, table = numbered_tables(language)
    booklets = {anna.booklets.get(): annas, bence.booklets.get(): bences}
    for booklet, rows in booklets.items():
        lines = [
            Line(
                int(number),
                date(2026, *map(int, day.split("."))),
                int(land),
                (Opponent(players[opponent].pupil.code, int(their_land)),),
            )
            for number, day, opponent, land, their_land, *_verdict in rows
        ]
        retype(booklet, lines, finished=True)

    for booklet, rows in booklets.items():
        verdicts = Verdict.objects.filter(row__booklet=booklet).order_by("row__number")
        with translation.override(language):
            assert [(v.get_status_display(), v.land, v.points) for v in verdicts] == [
                (status, int(land), int(points)) for *_written, status, land, points in rows
            ]
    standings = Standing.objects.filter(games__gt=0).order_by("-merit")
    assert [
        (rank, s.player, s.points, s.wins, s.land_gained, s.opponents)
        for rank, s in enumerate(standings, start=1)
    ] == [(int(rank), players[name], *map(int, figures)) for rank, name, *figures in table]
    assert (len(cards(anna)), len(cards(bence))) == (1, 0)

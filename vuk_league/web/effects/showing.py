"""An effect as `parts/effect.html` shows it: a page of each table, with names."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from vuk_league.league.effects.comparing import RankedShift, TableEffect
from vuk_league.league.effects.errands import KeptPreview
from vuk_league.league.effects.previews import Preview
from vuk_league.league.effects.surveys import CompetitorKind
from vuk_league.league.models import Player, School, Season, Team

LINES_A_PAGE = 50


class Caption(NamedTuple):
    name: str
    detail: str = ""
    url: str = ""


class ShownShift(NamedTuple):
    caption: Caption
    line: RankedShift
    leaves: Team | None
    joins: Team | None


def effect_context(request: HttpRequest, preview: Preview[Any] | KeptPreview) -> dict[str, Any]:
    """The tables turn their pages together, so that the first page has the top of each."""
    tables = preview.effect.tables
    longest = max((len(table.lines) for table in tables), default=0)
    number = request.POST.get("effect_page") or request.GET.get("effect_page")
    page = Paginator(range(longest), LINES_A_PAGE).get_page(number)
    seasons = Season.objects.in_bulk()
    shown = [
        (seasons[table.season_id], table, list(_shown(table, lines)))
        for table in tables
        if (lines := table.lines[page.start_index() - 1 : page.end_index()])
    ]
    return {"preview": preview, "effect_tables": shown, "effect_page": page}


def _shown(table: TableEffect, lines: list[RankedShift]) -> Iterator[ShownShift]:
    captions = dict(_captions(table, [line.shift.competitor.pk for line in lines]))
    moves = [
        [position.team_id if position else None for position in (shift.before, shift.after)]
        for shift, *_ranks in lines
    ]
    teams: dict[Any, Team] = Team.objects.in_bulk({team for move in moves for team in move if team})
    for line, (old, new) in zip(lines, moves, strict=True):
        leaves, joins = (teams.get(old), teams.get(new)) if old != new else (None, None)
        yield ShownShift(captions.get(line.shift.competitor.pk, Caption("–")), line, leaves, joins)


def _captions(table: TableEffect, ids: list[int]) -> Iterator[tuple[int, Caption]]:
    """As they are called now, before the change."""
    if table.kind == CompetitorKind.SCHOOL:
        for school in School.objects.filter(pk__in=ids):
            yield school.pk, Caption(school.name, school.settlement)
    elif table.kind == CompetitorKind.TEAM:
        for team in Team.objects.filter(pk__in=ids).select_related("club__school"):
            url = reverse("desk:team_rows", args=[team.public_id])
            yield team.pk, Caption(team.name, str(team.club), url)
    else:
        # A merge can bring a pupil into a season that they have no player in yet.
        players = Player.objects.filter(pupil__in=ids).select_related("pupil", "club__school")
        for player in sorted(players, key=lambda player: player.season_id == table.season_id):
            url = reverse("desk:player_rows", args=[player.public_id])
            pupil = player.pupil
            yield pupil.pk, Caption(pupil.private_name, f"{pupil.code} · {player.club}", url)

"""What the users of a hosted league ask of it."""

import itertools
import re
import time
from collections.abc import Iterator
from urllib.parse import quote
from uuid import uuid4

from benchmarks.generated_league import SCHOOL_SIZE, code_of
from benchmarks.hosted_league import HostedLeague

RULES_PAGE = "/scoring/"
TABLES = "/leaderboards/2026-27"
INDIVIDUALS = f"{TABLES}/individuals/"
DESK_PAGES = {
    "Today": "/desk/",
    "Review": "/desk/2026-27/review/",
    "To pack": "/desk/2026-27/parcels/",
    "Booklets": "/desk/2026-27/booklets/",
    "Clubs": "/desk/clubs/",
}
GROUP = 21
"""Playing each other twice, they fill 40 rows each."""

_SCORING = "/desk/settings/2026-27/scoring/"
_FOUR_FOR_A_WIN: dict[str, object] = {
    "win_points": 4,
    "draw_points": 2,
    "loss_points": 1,
    "points_per_km2": 0,
    "opponent_limit": 10,
}


def table_pages(league: HostedLeague) -> dict[str, str]:
    return {
        "individuals, first page": f"{INDIVIDUALS}?page=1",
        "individuals, middle page": f"{INDIVIDUALS}?page={league.players // 100}",
        "individuals, last page": f"{INDIVIDUALS}?page=last",
        "individuals of a county": f"{INDIVIDUALS}?county=pest",
        "individuals of a county, last page": f"{INDIVIDUALS}?county=pest&page=last",
        "individuals of a grade, last page": f"{INDIVIDUALS}?grade=8&page=last",
        "individuals of a school": f"{INDIVIDUALS}?school={league.facts['school']}",
        "search with many hits": f"{INDIVIDUALS}?q=hiuz",
        "teams, first page": f"{TABLES}/teams/?page=1",
        "teams, last page": f"{TABLES}/teams/?page=last",
        "schools, last page": f"{TABLES}/schools/?page=last",
    }


def never_asked(path: str) -> str:
    """The same page, under an address that no cache has seen."""
    return f"{path}&unasked={uuid4().hex}"


def alias_search(league: HostedLeague, number: int) -> str:
    """Counted from the foot of the table, where a line takes longest to place."""
    return f"{INDIVIDUALS}?q={quote(league.facts['aliases'][number])}"


def booklets(league: HostedLeague) -> Iterator[tuple[int, list[dict[str, object]]]]:
    """Full booklets, group after group. Within a group, each has more witnesses than the last."""
    for first in range(0, league.players - GROUP, GROUP):
        group = [code_of(player) for player in range(first, first + GROUP)]
        for own in group:
            games = itertools.product((5, 20), (code for code in group if code != own))
            yield own, [line(n, day, own, rival) for n, (day, rival) in enumerate(games, 1)]


def line(number: int, day: int, own: int, rival: int) -> dict[str, object]:
    return {
        "number": number,
        "played_on": f"2026-11-{day:02}",
        "land": 30 if own < rival else 20,
        "conceded": False,
        "opponents": [[rival, 20 if own < rival else 30, False]],
        "keep_codes": False,
    }


def save(league: HostedLeague, own: int, lines: list[dict[str, object]], version: int = 0) -> float:
    sheet = {"version": str(version), "lines": lines, "finished": True, "pass_warnings": True}
    path = f"/desk/booklets/{league.facts['serials'][str(own)]}/"
    return league.at_desk(path, body=sheet).milliseconds


def clubmate(player: int) -> int:
    return code_of(player - player % SCHOOL_SIZE + (player + 1) % SCHOOL_SIZE)


def record_game(league: HostedLeague, own: int, rival: int) -> float:
    """As the page of a club day sends it."""
    seats = {"player_0": own, "land_0": 30, "player_1": rival, "land_1": 20}
    path = f"/clubs/{league.facts['clubs'][str(own)]}/events/day/games/"
    return league.at_desk(path, form={"key": uuid4(), "day": "2026-11-28", **seats}).milliseconds


def change_scoring(league: HostedLeague) -> None:
    """Looks at the effect, applies it, and returns when the tables have followed."""
    typed = dict(_FOUR_FOR_A_WIN)
    page = league.at_desk(_SCORING, form=typed).text
    if watched := re.search(r'<job-watch[^>]* src="(.+?/(\w+)/)"', page):
        _wait_while(league, watched[1], '"has_ended": false')
        typed["effect_job"] = watched[2]
        page = league.at_desk(_SCORING, form=typed).text
    if seen := re.search(r'name="seen" value="(\w+)"', page):
        typed["seen"] = seen[1]
    onwards = league.at_desk(_SCORING, form=typed | {"step": "apply"}).location
    if not onwards or (
        watched and "has been applied" not in _wait_while(league, onwards, "hx-get")
    ):
        raise SystemExit("The scoring was not changed.")


def _wait_while(league: HostedLeague, path: str, sign: str) -> str:
    while sign in (page := league.at_desk(path).text):
        time.sleep(1)
    return page

import html
import re
from datetime import date, timedelta
from decimal import Decimal
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import (
    DAY,
    ClubFactory,
    make_individual,
    make_team,
    members,
    play,
    retype,
    write,
)
from vuk_league.hungarian.text import fold
from vuk_league.league import visibility
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Player
from vuk_league.league.privacy.consent import record_consent, withdraw_consent
from vuk_league.league.public.games import RunningTotal
from vuk_league.league.seasons import closing, opening
from vuk_league.web.public import chart, feeds

TABLES = "/leaderboards/2026-27"
INDIVIDUALS = f"{TABLES}/individuals/"
DIVISIONS = ("teams", "individuals", "schools")


@pytest.fixture
def visitor(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def consent(*players):
    record_consent(actor=SHELL, pupils=[player.pupil for player in players])


@pytest.mark.parametrize("address", ["/", "/leaderboards/", "/scoring/", "/seasons/"])
def test_pages_say_that_there_is_no_season_yet(db, visitor, address):
    assert "The first season is on its way" in visitor.get(address).text


def test_rules_show_the_seasons_own_figures(season, visitor):
    season.win_points = Decimal("4.5")
    season.save()
    page = visitor.get("/scoring/").text
    assert "4.5 <small>" in page
    assert "15 June 2027" in page


def test_child_lands_on_their_own_line_from_any_table(season, visitor, monkeypatch):
    monkeypatch.setattr("vuk_league.web.public.leaderboards.PAGE_SIZE", 2)
    first, second, third, child, _idle = (make_individual(season) for _ in range(5))
    play(first, second)
    play(third, child, 40, 10)
    response = visitor.get("/leaderboards/", {"q": fold(child.pupil.alias)}, follow=True)
    assert response.redirect_chain[-1][0].endswith("#me")
    assert "Page 2 of 3" in response.text
    own_line = re.search(r'<tr id="me".*?</tr>', response.text, re.DOTALL)[0]
    assert child.pupil.alias in own_line
    assert "rank-3" in own_line
    assert "ahead on land gained" in own_line


@pytest.mark.parametrize("query", ["county=narnia", "grade=x", "grade=" + "9" * 30, "q=%00"])
def test_bad_filter_is_named(season, visitor, query):
    assert "could not be used" in visitor.get(f"{INDIVIDUALS}?{query}").text
    for address in ("/leaderboards/teams.json", "/leaderboards/teams.csv"):
        response = visitor.get(f"{address}?{query}")
        assert response.status_code == 400
        assert list(response.json()["errors"]) == [query.split("=")[0]]


def test_csv_is_limited_by_its_lines_but_never_cut_short(season, visitor, monkeypatch, clock):
    monkeypatch.setattr(feeds, "MAX_CSV_LINES_A_MINUTE", 3)
    make_individual(season), make_individual(season)
    *allowed, refused = (visitor.get("/leaderboards/individuals.csv") for _ in range(3))
    assert [len(it.text.splitlines()) for it in allowed] == [3, 3]
    assert refused.status_code == 429
    clock.shift(int(refused["Retry-After"]))
    assert visitor.get("/leaderboards/individuals.csv").status_code == 200


def test_json_is_paged_and_open_to_other_sites(season, visitor, club):
    eagles, owls = make_team(season, "Sasok", club=club), make_team(season, "Baglyok")
    play(members(eagles)[0], members(owls)[0])
    response = visitor.get("/leaderboards/teams.json?size=1")
    assert response["Access-Control-Allow-Origin"] == "*"
    body = response.json()
    assert (body["season"], body["final"], body["count"]) == ("2026/27", False, 2)
    assert body["results"] == [
        {
            **{"rank": 1, "shared": False, "decided_by": None, "name": "Sasok", "is_alias": False},
            **{"school": club.school.name, "settlement": "Mintafalva", "county": "Baranya"},
            **{"grade": 5, "points": 3, "games": 1, "wins": 1, "land_gained": 25, "opponents": 1},
            **{"age_group": None, "table_rank": 1, "table_shared": False},
            "url": f"http://127.0.0.1:8000/leaderboards/teams/{eagles.public_id}/",
        }
    ]
    last = visitor.get(body["next"]).json()
    assert (last["results"][0]["name"], last["next"]) == ("Baglyok", None)
    assert visitor.get("/leaderboards/teams.json?page=2").status_code == 404


def test_team_names_stay_text(season, visitor):
    make_team(season, "<b>Sasok</b>"), make_team(season, "=1+1")
    for address in ("/leaderboards/", "/embed/teams/"):
        assert "&lt;b&gt;Sasok" in visitor.get(address).text
    assert ';"\t=1+1";' in visitor.get("/leaderboards/teams.csv").text


def test_only_the_embedded_table_may_be_framed_and_it_sets_no_cookie(season, visitor):
    make_team(season, "Sasok")
    instructions = visitor.get("/embed/?lang=hu&size=3")
    line = html.unescape(re.search(r'<code id="line">(.*)</code>', instructions.text)[1])
    embedded = visitor.get(html.unescape(re.search(r'src="(.*?)"', line)[1]))
    assert "Sasok" in embedded.text
    assert "A teljes ranglista" in embedded.text
    assert not embedded.cookies
    assert "X-Frame-Options" not in embedded
    assert "frame-ancestors *" in embedded["Content-Security-Policy"]
    for other in (instructions, visitor.get("/leaderboards/")):
        assert "frame-ancestors 'none'" in other["Content-Security-Policy"]


def test_name_and_alias_never_share_an_address(season, visitor):
    anna = make_individual(season)
    keys = visibility.public_key(anna), anna.public_id

    def statuses():
        return [visitor.get(f"{TABLES}/players/{key}/").status_code for key in keys]

    assert statuses() == [200, 404]
    consent(anna)
    assert statuses() == [404, 200]
    withdraw_consent(actor=SHELL, pupils=[anna.pupil])
    assert statuses() == [200, 404]


@pytest.mark.parametrize("total", ["0", "0.25", "5", "61", "123456"])
def test_chart_stays_within_its_frame(total):
    steps = [
        RunningTotal(date(2026, 9, 1), Decimal(0)),
        RunningTotal(date(2027, 8, 31), Decimal(total)),
    ]
    drawn = chart.draw(steps, since=date(2026, 9, 1), by_month=False)
    for dot in drawn.dots:
        assert chart.LEFT <= dot.x <= chart.RIGHT
        assert chart.TOP <= dot.y <= chart.BOTTOM
    assert len(drawn.months) == 6


@pytest.mark.thorough
def test_lists_make_as_many_queries_for_50_rows_as_for_1(season, visitor, club):
    team = make_team(season, club=club)
    star, sparring = make_individual(season, club=club), members(team)[0]
    consent(star, sparring)
    play(star, sparring)
    lists = ["/", "/seasons/", f"{TABLES}/players/{star.public_id}/"]
    lists += [
        f"/leaderboards/teams/{team.public_id}/",
        f"{TABLES}/schools/{club.school.public_id}/",
    ]
    for name in DIVISIONS:
        lists += [f"{TABLES}/{name}/", f"{TABLES}/{name}/?county=baranya", f"/embed/{name}/"]
        lists += [f"/leaderboards/{name}.json", f"/leaderboards/{name}.csv"]

    def queries():
        counts = {}
        for address in lists:
            with CaptureQueriesContext(connection) as captured:
                assert visitor.get(address).status_code == 200
            counts[address] = len(captured)
        return counts

    few = queries()
    others = [make_individual(season, club=club) for _ in range(49)]
    consent(*others)
    for _ in range(49):
        make_team(season)
    for player in (star, sparring):
        rows = [
            Line(n, DAY + timedelta(n), 30, (Opponent(other.pupil.code, 20),))
            for n, other in enumerate(others[:40], start=1)
        ]
        retype(player.booklets.get(), rows)
    opening.start_season(actor=SHELL, name="2025/26")
    assert queries() == few


def crawl(visitor, starts):
    """Every public reply that links lead to, by address."""
    replies, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop()
        if address in replies:
            continue
        response = visitor.get(address)
        assert response.status_code in (200, 302), address
        replies[address] = response.get("Location", "") + response.text
        links = re.findall(r'(?:href|src)="([^"#]*)', response.text)
        for link in (*links, response.get("Location", "")):
            target = urljoin(address, html.unescape(link)).split("#")[0]
            if re.match(r"/(leaderboards|seasons|scoring|embed)/", target):
                waiting.append(target)
    return replies


@pytest.mark.thorough
def test_crawler_finds_no_name_without_consent_and_no_tie(season, visitor, club):
    four = ["Nyílt Bence", "Titkos Csenge", "Titkos Dorka", "Titkos Ernő"]
    team = make_team(season, "Sasok", club=club, names=four, class_label="5.zs")
    bence, *hidden_members = members(team)
    anna = make_individual(season, "Nyílt Anna", club=club)
    classmate, repentant = (
        make_individual(season, f"Titkos {n}", club=club) for n in ("Ede", "Ida")
    )
    lone = make_individual(season, "Titkos Ottó", club=ClubFactory(school__name="Magányos Iskola"))
    hidden_individuals = [classmate, repentant, lone]
    consent(anna, bence, repentant)
    play(anna, bence)
    for other in (*hidden_individuals, *hidden_members):
        play(anna, other), play(other, bence)
    write(anna, [Opponent(it.pupil.code, 20) for it in (bence, lone)], 50)
    closing.close_season(actor=SHELL, season=season)
    withdraw_consent(actor=SHELL, pupils=[repentant.pupil])

    narrowing = ["grade=8", "grade=5", f"school={club.school.public_id}"]
    narrowing += [f"school={lone.club.school.public_id}", "q=magany", "q=titk", "q=minta"]
    narrowing += [f"q={str(classmate.pupil.code)[:5]}"]
    ways = [f"{TABLES}/%s/", "/leaderboards/%s.json", "/leaderboards/%s.csv", "/embed/%s/"]
    tables = [way % name for way in ways for name in DIVISIONS]
    narrowed = [f"{table}?{query}" for table in tables for query in narrowing]
    replies = crawl(visitor, ["/", "/robots.txt", *tables, *narrowed])

    never = ["Titkos", "titkos", "Magányos", "5.zs", anna.pupil.alias, bence.pupil.alias]
    never += [it.pupil.alias for it in hidden_members]
    never += [it.public_id for it in (*hidden_members, *hidden_individuals)]
    for player in Player.objects.all():
        never += [str(player.pupil.code), player.pupil.public_id, player.pupil.token]
    aliases = [it.pupil.alias for it in hidden_individuals]
    own_pages = [f"{TABLES}/players/{visibility.public_key(it)}/" for it in hidden_individuals]
    for address, reply in replies.items():
        assert [secret for secret in never if secret in reply] == [], address
        if address in own_pages:
            ties = [club.school.name, club.school.public_id, "Nyílt", "Sasok", "Grade", "<time"]
            assert [tie for tie in ties if tie in reply] == [], address
        elif any(alias in reply for alias in aliases):
            is_podium = address == "/" or address.startswith("/seasons/")
            assert is_podium or "individuals" in address, address
            assert not re.search("grade=|school=|q=", address), address
        unlisted = ["Nyílt"] if address == "/" else ["Nyílt", *aliases]
        if "<html" in reply and any(name in reply for name in unlisted):
            assert '<meta name="robots" content="noindex">' in reply, address
    for line in visitor.get("/leaderboards/individuals.json").json()["results"]:
        assert line["is_alias"] == (line["school"] is line["settlement"] is line["grade"] is None)
    assert {*own_pages, f"{TABLES}/players/{bence.public_id}/"} <= replies.keys()
    assert "Nyílt Anna" in replies[f"/leaderboards/teams/{team.public_id}/"]

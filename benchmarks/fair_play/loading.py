"""Puts a generated season into the database, and multiplies it."""

from collections import defaultdict
from datetime import date
from itertools import count

from django.db import connection, models

from benchmarks.fair_play.world import Child, Circle, Told, World, booklets_in
from vuk_league.league import models as tables
from vuk_league.league.access import SHELL
from vuk_league.league.entry.rows import Line, RowChanges
from vuk_league.league.lock import write_lock
from vuk_league.league.standings.derivation import derive

_STRIDE = 10**7
_MULTIPLIED: list[type[models.Model]] = [
    *(tables.School, tables.Club, tables.Pupil, tables.Player, tables.Team, tables.Membership),
    *(tables.Booklet, tables.Event, tables.Participant, tables.EventTable, tables.Row),
    *(tables.Mention, tables.Verdict, tables.Standing, tables.Parcel, tables.Award),
    tables.Suspicion,
]


@write_lock()
def load(world: World, season: tables.Season, today: date) -> dict[Child | Circle, models.Model]:
    """Returns each child's player and each circle's club. Everything is derived as usual."""
    clubs = {circle: _found(circle, number) for number, circle in enumerate(world.circles)}
    players = {child: _enrol(child, clubs[child.circle], season) for child in world.children}
    for circle, club in clubs.items():
        young = [players[child] for child in circle.children if players[child].role == "member"]
        for first in range(0, len(young), tables.TEAM_SIZE):
            team = club.teams.create(season=season, name=f"Csapat {first}", admission="approved")
            for player in young[first : first + tables.TEAM_SIZE]:
                team.memberships.create(player=player)

    changes, serials = RowChanges(SHELL, tables.Row.Source.IMPORTED), count(1)
    for child, player in players.items():
        for rows in booklets_in(child, today):
            booklet = player.booklets.create(serial=next(serials), state="entered")
            for number, told in enumerate(rows, 1):
                changes.add(player.pupil_id, booklet, _line(number, child.code, told))
    pupil_ids = {child.code: player.pupil_id for child, player in players.items()}
    days = defaultdict(list)
    for told in world.recorded:
        if told.host and told.played_on <= today:
            days[clubs[told.host], told.played_on].append(told)
    for (club, day), games in days.items():
        event = club.events.create(season=season, played_on=day, format="free")
        came = {pupil_ids[code] for told in games for code in told.result.players}
        tables.Participant.objects.bulk_create(
            tables.Participant(event=event, pupil_id=pupil_id) for pupil_id in came
        )
        counted = tables.EventTable.objects.bulk_create(
            tables.EventTable(event=event, number=n + 1, state="counted") for n in range(len(games))
        )
        for table, told in zip(counted, games, strict=True):
            for code in told.result.players:
                changes.add(
                    pupil_ids[code], None, _line(table.number, code, told), table_id=table.pk
                )
    changes.write()
    derive(season, set(pupil_ids.values()))
    return dict([*clubs.items(), *players.items()])


@write_lock()
def multiply(times: int) -> None:
    """Copies the facts and what is derived alike, which is far quicker than deriving it.

    A copy's rows still name the first league's codes, so only that one may be changed afterwards.
    """
    with connection.cursor() as cursor:
        for model in _MULTIPLIED:
            name, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            for copy in range(1, times):
                values = ", ".join(_in_copy(field, copy) for field in fields)
                first = f'"{model._meta.pk.column}" < {_STRIDE}'
                cursor.execute(
                    f"INSERT INTO {name} ({columns}) SELECT {values} FROM {name} WHERE {first}"
                )
            cursor.execute(f"ANALYZE {name}")


def _in_copy(field: models.Field, copy: int) -> str:
    column = f'"{field.column}"'
    is_number = field.name in ("code", "serial", "game", "fingerprint")
    if field.primary_key or field.related_model in _MULTIPLIED or is_number:
        return f"{column} + {copy * _STRIDE}"
    if field.unique or field.name == "settlement_key":
        mark = f"{copy:03}".translate(str.maketrans("01", "bc"))  # an address has neither digit
        start = f"iif(substr({column}, 1, 3) = '{mark}', 'zzz', '{mark}')"  # never its own
        return column if isinstance(field, models.UUIDField) else f"{start} || substr({column}, 4)"
    return column


def _found(circle: Circle, number: int) -> tables.Club:
    school = tables.School.objects.create(
        name=f"{number}. Minta Iskola", settlement="Mintafalva", county=circle.county
    )
    return school.clubs.create(recipient="Minta Mária", address="Mintafalva, Iskola utca 1.")


def _enrol(child: Child, club: tables.Club, season: tables.Season) -> tables.Player:
    pupil = club.pupils.create(
        name=f"Minta Diák {child.code}", code=child.code, alias=f"Hiúz {child.code}"
    )
    return pupil.players.create(
        season=season,
        club=club,
        grade=child.grade,
        class_label=f"{child.grade}.a",
        role="individual" if child.grade > tables.LAST_TEAM_GRADE else "member",
        admission="approved",
    )


def _line(number: int, code: int, told: Told) -> Line:
    others = tuple(tables.Opponent(*seat) for seat in told.result.seats if seat.player != code)
    return Line(number, told.played_on, told.result.land_of(code), others)

"""Keeps the suspicions in step with the facts.

It is a step of the derivation, so a card is on hold in the very transaction that earns it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Count

from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import (
    Job,
    Membership,
    Mention,
    Participant,
    Player,
    Pupil,
    Resolution,
    Season,
    Suspicion,
    UnscreenedSeason,
)
from vuk_league.league.standings.dossiers import club_days, signs_of_players
from vuk_league.results.extents import extent_of, has_outgrown
from vuk_league.results.games import Outcome
from vuk_league.results.judging import Status
from vuk_league.results.signs import MIN_WINS_FROM_A_FEEDER, Sign, signs_of_club


def update(season: Season, pupil_ids: Collection[int]) -> None:
    """After a change to these pupils' verdicts, booklets, grade or school."""
    assert_locked()
    reached = set(pupil_ids)
    for chunk in chunks(pupil_ids):
        reached |= _dependants(season, set(chunk))
    for chunk in chunks(sorted(reached)):
        _screen_players(season, chunk)
    _screen_clubs(season, _hosts(pupil_ids))


def update_schools(school_ids: Collection[int]) -> None:
    """After a change of county, which says who is far away."""
    for season in Season.objects.all():
        for chunk in chunks(school_ids):
            players = Player.objects.filter(club__school__in=chunk, season=season)
            update(season, list(players.values_list("pupil", flat=True)))


def follow(clearing: Resolution) -> None:
    """After it has been made or undone. Other resolutions name no player or club."""
    if clearing.player:
        _screen_players(clearing.season, [clearing.player.pupil_id])
    elif clearing.club_id:
        _screen_clubs(clearing.season, [clearing.club_id])


def is_unscreened(season: Season) -> bool:
    return UnscreenedSeason.objects.filter(season=season).exists()


def catch_up(pupil_ids: Collection[int]) -> bool:
    """So that these pupils' cards neither wait for `run` nor slip past it. False if it has run."""
    unscreened = list(UnscreenedSeason.objects.select_related("season"))
    for waiting in unscreened:
        for chunk in chunks(pupil_ids):
            mates = Membership.objects.filter(team__memberships__player__pupil__in=chunk)
            with write_lock():
                update(waiting.season, {*chunk, *mates.values_list("player__pupil", flat=True)})
    return bool(unscreened)


def run(job: Job) -> None:
    """Screens the seasons that an upgrade has left, and lets other writers in between."""
    for waiting in UnscreenedSeason.objects.select_related("season"):
        season = waiting.season
        for chunk in chunks(list(season.players.order_by("pupil").values_list("pupil", flat=True))):
            with write_lock():
                _screen_players(season, chunk)
        hosts = season.events.exclude(club=None).order_by().values_list("club", flat=True)
        for chunk in chunks(set(hosts), 100):
            with write_lock():
                _screen_clubs(season, chunk)
        waiting.delete()


def _screen_players(season: Season, pupil_ids: Collection[int]) -> None:
    _store(season, "player_id", signs_of_players(season, pupil_ids))


def _screen_clubs(season: Season, club_ids: Iterable[int]) -> None:
    for chunk in chunks(club_ids, 100):
        days = club_days(season, chunk)
        _store(season, "club_id", {club_id: signs_of_club(days[club_id]) for club_id in chunk})


def _dependants(season: Season, pupil_ids: set[int]) -> set[int]:
    """Those whose signs can turn on these pupils, though their own verdicts stay as they are.

    They name one of them without a witness, or beat one of them again and again.
    """
    pupils = Pupil.objects.order_by()
    named = dict(pupils.filter(pk__in=pupil_ids).values_list("code", "pk"))
    # Duplicates are few. Asked for these pupils' alone, SQLite would walk the whole table.
    duplicates = pupils.filter(merged_into__gt=0).values_list("code", "merged_into")
    named |= {code: kept for code, kept in duplicates if kept in pupil_ids}
    verdict = ("pupil", "season", "status", "outcome")
    counts = (
        Mention.objects.filter(code__in=named)
        .values_list("code", *(f"row__verdict__{field}" for field in verdict))
        .annotate(Count("pk"))
    )
    found: set[int] = set()
    wins: Counter[tuple[int, int]] = Counter()
    for code, pupil_id, season_id, status, outcome, count in counts:
        if season_id == season.pk and status in (Status.UNWITNESSED, Status.DOUBTED):
            found.add(pupil_id)
        elif season_id == season.pk and outcome == Outcome.WIN:
            wins[pupil_id, named[code]] += count
    return found | {pair[0] for pair, count in wins.items() if count >= MIN_WINS_FROM_A_FEEDER}


def _hosts(pupil_ids: Collection[int]) -> set[int]:
    """In any season, as a game may just have been moved out of this one."""
    hosts = Participant.objects.values_list("event__club", flat=True).distinct()
    return {pk for chunk in chunks(pupil_ids) for pk in hosts.filter(pupil__in=chunk) if pk}


def _store(season: Season, key: str, signs: Mapping[int, Sequence[Sign]]) -> None:
    for chunk in chunks(signs, 2000):
        whose = {f"{key}__in": chunk, "season": season}
        stored = {getattr(each, key): each for each in Suspicion.objects.filter(**whose)}
        extents = {identity: extent_of(signs[identity]) for identity in chunk if signs[identity]}
        if gone := stored.keys() - extents.keys():
            Suspicion.objects.filter(pk__in=[stored[identity].pk for identity in gone]).delete()
        if not extents:
            continue
        clearings = Resolution.objects.filter(**whose, undone_at=None).values_list(key, "extent")
        cleared = {
            identity
            for identity, seen in clearings
            if identity in extents and not has_outgrown(extents[identity], seen)
        }
        for identity, extent in extents.items():
            suspicion = stored.get(identity) or Suspicion(season=season, **{key: identity})
            if (suspicion.extent, suspicion.is_cleared) != (extent, identity in cleared):
                suspicion.extent, suspicion.is_cleared = extent, identity in cleared
                suspicion.save()

"""Keeps the suspicions in step with the facts.

It is a step of the derivation, so a card is on hold in the very transaction that earns it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet

from vuk_league.league import codes
from vuk_league.league.chunks import chunks
from vuk_league.league.compiled import Ids, compiled
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import (
    Job,
    Membership,
    Mention,
    Participant,
    Player,
    Resolution,
    Season,
    Suspicion,
    UnscreenedSeason,
)
from vuk_league.league.standings.dossiers import club_days, signs_of_players
from vuk_league.league.standings.scoresheets import Scoresheets
from vuk_league.results.extents import extent_of, has_outgrown
from vuk_league.results.games import Outcome
from vuk_league.results.judging import Status
from vuk_league.results.signs import MIN_WINS_FROM_A_FEEDER, Sign, signs_of_club

_UNBACKED = (Status.UNWITNESSED, Status.DOUBTED)


def update(season: Season, pupil_ids: Ids) -> None:
    """After a change to these pupils' verdicts, booklets, grade or school."""
    assert_locked()
    for chunk in chunks(sorted(pupil_ids)):
        update_own(Scoresheets(season), chunk)
    for chunk in chunks(sorted(dependants(season, pupil_ids).difference(pupil_ids))):
        update_players(Scoresheets(season), chunk)


def update_own(sheets: Scoresheets, pupil_ids: Ids) -> None:
    """These pupils and their hosts, in any season: a game may just have left this one."""
    update_players(sheets, pupil_ids)
    _update_clubs(sheets.season, {club_id for (club_id,) in _hosts(pupil_ids) if club_id})


def update_players(sheets: Scoresheets, pupil_ids: Ids) -> None:
    signs = signs_of_players(sheets, pupil_ids)
    _store(sheets.season, "player_id", signs, _of_players(signs))


def dependants(season: Season, pupil_ids: Ids) -> set[int]:
    """Those whose signs can turn on these pupils, though their own verdicts stay as they are.

    They name one of them without a witness, or beat one of them again and again.
    """
    named = codes.codes_of(pupil_ids)
    found: set[int] = set()
    wins: Counter[tuple[int, int]] = Counter()
    for code, pupil_id, season_id, status, count in _claims_against(named):
        if season_id == season.pk and status in _UNBACKED:
            found.add(pupil_id)
        elif season_id == season.pk:
            wins[pupil_id, named[code]] += count
    return found | {pair[0] for pair, count in wins.items() if count >= MIN_WINS_FROM_A_FEEDER}


def update_schools(school_ids: Ids) -> None:
    """After a change of county, which says who is far away."""
    for season in Season.objects.all():
        players = Player.objects.filter(club__school__among=school_ids, season=season)
        update(season, list(players.values_list("pupil", flat=True)))


def follow(clearing: Resolution) -> None:
    """After it has been made or undone. Other resolutions name no player or club."""
    if clearing.player:
        update_players(Scoresheets(clearing.season), [clearing.player.pupil_id])
    elif clearing.club_id:
        _update_clubs(clearing.season, [clearing.club_id])


def is_unscreened(season: Season) -> bool:
    return UnscreenedSeason.objects.filter(season=season).exists()


def catch_up(pupil_ids: Ids) -> bool:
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
                update_players(Scoresheets(season), chunk)
        hosts = season.events.exclude(club=None).order_by().values_list("club", flat=True)
        for chunk in chunks(set(hosts), 100):
            with write_lock():
                _update_clubs(season, chunk)
        waiting.delete()


def _update_clubs(season: Season, club_ids: Ids) -> None:
    signs = {club_id: signs_of_club(days) for club_id, days in club_days(season, club_ids).items()}
    _store(season, "club_id", signs, _of_clubs(signs, season.pk))


def _store(season: Season, key: str, signs: Mapping[int, Sequence[Sign]], found: list[Any]) -> None:
    stored = {identity: (extent, is_cleared) for identity, extent, is_cleared in found}
    extents = {identity: extent_of(own) for identity, own in signs.items() if own}
    if gone := stored.keys() - extents.keys():
        season.suspicions.filter(**{f"{key}__among": gone}).delete()
    if not extents:
        return
    clearings = Resolution.objects.filter(**{f"{key}__among": extents}, season=season)
    cleared = {
        identity
        for identity, seen in clearings.filter(undone_at=None).values_list(key, "extent")
        if not has_outgrown(extents[identity], seen)
    }
    for identity, extent in extents.items():
        if stored.get(identity) != (extent, identity in cleared):
            values = {"extent": extent, "is_cleared": identity in cleared}
            whose: dict[str, Any] = {key: identity}
            season.suspicions.update_or_create(**whose, defaults=values)


@compiled
def _claims_against(named: Ids) -> QuerySet[Mention, Any]:
    """Wins over these codes, and games with them that nobody confirms."""
    claims = Q(row__verdict__status__in=_UNBACKED) | Q(row__verdict__outcome=Outcome.WIN)
    verdict = (f"row__verdict__{field}" for field in ("pupil", "season", "status"))
    mentions = Mention.objects.filter(claims, code__among=named)
    return mentions.values_list("code", *verdict).annotate(Count("pk"))


@compiled
def _hosts(pupil_ids: Ids) -> QuerySet[Participant, Any]:
    return Participant.objects.filter(pupil__among=pupil_ids).values_list("event__club").distinct()


@compiled
def _of_players(player_ids: Ids) -> QuerySet[Suspicion, Any]:
    suspicions = Suspicion.objects.filter(player__among=player_ids)
    return suspicions.values_list("player", "extent", "is_cleared")


@compiled
def _of_clubs(club_ids: Ids, season_id: int) -> QuerySet[Suspicion, Any]:
    suspicions = Suspicion.objects.filter(club__among=club_ids, season=season_id)
    return suspicions.values_list("club", "extent", "is_cleared")

"""A suspicion as the organiser sees it, and clearing it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.core import signing
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.entry.opponents import CodeHolder, identify
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import (
    Award,
    Event,
    Inquiry,
    Participant,
    Player,
    Resolution,
    Season,
    Suspicion,
    Verdict,
)
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import inquiries
from vuk_league.league.review.reasons import in_words
from vuk_league.league.standings import screening
from vuk_league.league.standings.dossiers import club_days, signs_of_players
from vuk_league.league.standings.scoresheets import Scoresheets
from vuk_league.results.extents import has_outgrown
from vuk_league.results.signs import ClubDay, Sign, signs_of_club

MAX_LINES = 6
"""Of the rows, days or opponents that are shown beside a reason. A link leads to all of them."""
_SALT = "suspicion"


class Exhibit(NamedTuple):
    """The signs that rest on the same games, with the first rows, or a club's fullest days."""

    reasons: Sequence[str]
    total: int
    verdicts: Sequence[Verdict] = ()
    opponents: Sequence[CodeHolder] = ()
    days: Sequence[tuple[ClubDay, Event]] = ()

    @property
    def unshown(self) -> int:
        return self.total - len(self.verdicts) - len(self.days)


@dataclass
class Suspect:
    suspicion: Suspicion
    exhibits: list[Exhibit] = field(default_factory=list)
    people: Mapping[int, CodeHolder] = field(default_factory=dict)
    own_cards: int = 0
    """Those of a player that are on hold."""
    players: Sequence[tuple[Player, int]] = ()
    """Of a club: who played on the days in question, and how many games. The busiest come first."""
    last_clearing: Resolution | None = None
    last_inquiry: Inquiry | None = None

    @property
    def seen(self) -> str:
        """What a clearing from this page would cover."""
        return signing.dumps([self.suspicion.pk, self.suspicion.extent], salt=_SALT, compress=True)


def load_suspects(actor: Actor, season: Season, keys: Collection[int]) -> dict[int, Suspect]:
    """By their suspicions' keys."""
    found = (
        season.suspicions.open()
        .filter(pk__in=keys)
        .select_related("player__pupil", "player__club__school", "club__school")
    )
    suspects = {suspicion.pk: Suspect(suspicion) for suspicion in found}
    if players := [each for each in suspects.values() if each.suspicion.player_id]:
        _show_players(actor, season, players)
    if clubs := [each for each in suspects.values() if each.suspicion.club_id]:
        _show_clubs(season, clubs)
    latest = {(each.player_id, each.club_id): each for each in clearings(season).order_by("pk")}
    about = Q(player__suspicion__in=keys) | Q(player=None, team=None, club__suspicions__in=keys)
    asked = {
        (each.player_id, None if each.player_id else each.club_id): each
        for each in inquiries.whole(season.inquiries.filter(about)).order_by("pk")
    }
    for suspect in suspects.values():
        who = suspect.suspicion.player_id, suspect.suspicion.club_id
        suspect.last_clearing, suspect.last_inquiry = latest.get(who), asked.get(who)
    return suspects


def clearings(season: Season) -> QuerySet[Resolution]:
    cleared = season.resolutions.filter(kind=Resolution.Kind.CLEARED, undone_at=None)
    return cleared.defer("extent").select_related("made_by")


def clear_suspicion(*, actor: Actor, season: Season, key: int, seen: str) -> Resolution:
    """It changes no table, so a closed season allows it."""
    assert_locked()
    access.require_organiser(actor)
    suspicion = season.suspicions.open().filter(pk=key).first()
    if suspicion is None:
        raise Refusal(_("This case has been settled meanwhile."))
    try:
        seen_key, extent = signing.loads(seen, salt=_SALT)
    except signing.BadSignature:
        seen_key, extent = None, {}
    if seen_key != key or has_outgrown(suspicion.extent, extent):
        raise Refusal(_("This case has changed since you opened it. Look at it again."))
    clearing = season.resolutions.create(
        kind=Resolution.Kind.CLEARED,
        player=suspicion.player,
        club=suspicion.club,
        extent=extent,
        made_by=access.user_of(actor),
    )
    screening.follow(clearing)
    return clearing


def _show_players(actor: Actor, season: Season, suspects: list[Suspect]) -> None:
    players = [each.suspicion.player for each in suspects if each.suspicion.player]
    pupil_ids = [player.pupil_id for player in players]
    signs = signs_of_players(Scoresheets(season), pupil_ids)
    every = [sign for player in players for sign in signs.get(player.pk, ())]
    verdicts = Verdict.objects.select_related("row__booklet").in_bulk(
        {row_id for sign in every for row_id in _first_rows(sign)}
    )
    written = {seat.code for verdict in verdicts.values() for seat in verdict.row.opponents}
    people = identify(actor, season, written.union(*(sign.opponents for sign in every)))
    held = Counter(
        Award.objects.on_hold().filter(pupil__in=pupil_ids).values_list("pupil", flat=True)
    )
    for suspect, player in zip(suspects, players, strict=True):
        suspect.people, suspect.own_cards = people, held[player.pupil_id]
        alike = defaultdict(list)
        for sign in signs.get(player.pk, ()):
            alike[frozenset(game.row for game in sign.games)].append(sign)
        for same in alike.values():
            rows = [verdicts[row_id] for row_id in _first_rows(same[0]) if row_id in verdicts]
            opponents = [people[code] for sign in same for code in sign.opponents[:MAX_LINES]]
            reasons = [in_words(sign) for sign in same]
            suspect.exhibits.append(Exhibit(reasons, same[0].size, rows, opponents))


def _first_rows(sign: Sign) -> list[int]:
    games = sorted(sign.games, key=lambda game: (game.played_on, game.row))
    return [game.row for game in games[:MAX_LINES]]


def _show_clubs(season: Season, suspects: list[Suspect]) -> None:
    club_ids = [each.suspicion.club_id for each in suspects if each.suspicion.club_id]
    days = club_days(season, club_ids)
    events: dict[int | None, dict[date, Event]] = defaultdict(dict)
    for event in season.events.filter(club__in=club_ids).select_related("club"):
        events[event.club_id][event.played_on] = event
    present = Participant.objects.filter(event__club__in=club_ids, event__season=season)
    players = season.players.filter(pupil__in=present.values("pupil")).select_related("pupil")
    by_pupil = {player.pupil_id: player for player in players}
    for suspect, club_id in zip(suspects, club_ids, strict=True):
        fullest = sorted(days[club_id], key=lambda day: -day.games_each)
        signs = signs_of_club(days[club_id])
        games: Counter[int] = Counter()
        for day in fullest:
            if any(day.played_on in sign.days for sign in signs):
                games.update(day.games)
        suspect.players = [(by_pupil[pk], n) for pk, n in games.most_common() if pk in by_pupil]
        for sign in signs:
            shown = [day for day in fullest if day.played_on in sign.days][:MAX_LINES]
            lines = [(day, events[club_id][day.played_on]) for day in shown]
            suspect.exhibits.append(Exhibit([in_words(sign)], len(sign.days), days=lines))

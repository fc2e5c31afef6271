"""Whether clubs' recorded games wait for the organiser, and accepting those that do."""

from collections.abc import Mapping

from django.db.models import Count, F, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.effects.previews import Intent
from vuk_league.league.events import recording
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, EventTable, Season, TableSeat
from vuk_league.league.refusals import Refusal, required_text
from vuk_league.league.seasons import calendar

State = EventTable.State
Seen = Mapping[str, int]
"""The version of each game that the organiser has looked at, by its public id."""


@write_lock()
def change_counting(*, actor: Actor, season: Season, games_count_at_once: bool) -> None:
    """It holds for games from now on. Those that wait still need accepting."""
    access.require_organiser(actor)
    calendar.require_open(season)
    season.games_count_at_once = games_count_at_once
    season.save(update_fields=["games_count_at_once"])


@write_lock()
def override_counting(*, actor: Actor, club: Club, games_count_at_once: bool | None) -> None:
    """In every season. With None, the club follows each season's setting again."""
    access.require_organiser(actor)
    club.games_count_at_once = games_count_at_once
    club.save(update_fields=["games_count_at_once"])


def waiting_games(season: Season) -> QuerySet[EventTable]:
    waiting = EventTable.objects.filter(state=State.WAITING, event__season=season)
    return waiting.order_by("event__played_on", "event", "round__number", "number")


def clubs_waiting(season: Season) -> QuerySet[Club]:
    """With their number of `games`, and `since` when. The longest wait comes first."""
    return (
        Club.objects.filter(events__season=season, events__tables__state=State.WAITING)
        .annotate(games=Count("events__tables"), since=Min("events__played_on"))
        .select_related("school")
        .order_by("since", "pk")
    )


@write_lock()
def accept_games(*, actor: Actor, seen: Seen) -> None:
    recording.update_rows(actor, _decide(actor, seen, State.COUNTED))


def accepting_games(*, actor: Actor, seen: Seen) -> Intent[None]:
    """To preview `accept_games`, and then to apply it as it was seen."""
    seats = TableSeat.objects.filter(table__public_id__in=seen)
    return Intent(
        make=lambda: accept_games(actor=actor, seen=seen),
        terms=lambda _result: sorted(seen.items()),
        around=lambda: set(seats.values_list("participant__pupil", flat=True)),
    )


@write_lock()
def refuse_games(*, actor: Actor, seen: Seen, note: str) -> None:
    """They stay in their event. A club that corrects one sends it again by doing so."""
    note = required_text(note, field="note", limit=300, missing=_("Tell the teacher why."))
    refused = _decide(actor, seen, State.REFUSED, note)
    tables = EventTable.objects.filter(pk__in=refused).select_related("event__club__school")
    for club, season in {(table.event.club, table.event.season) for table in tables}:
        assert club
        # The note may name a pupil, so it is shown on the site and not sent.
        mail.mail_club(club, template="games_refused", context={"season": season})


def _decide(actor: Actor, seen: Seen, state: EventTable.State, note: str = "") -> list[int]:
    access.require_organiser(actor)
    if not seen:
        raise Refusal(_("Tick at least one game."))
    tables = EventTable.objects.filter(public_id__in=seen, state=State.WAITING)
    if dict(tables.values_list("public_id", "version")) != seen:
        raise Refusal(_("One of these games has changed since you opened the page. Look again."))
    for season in Season.objects.filter(pk__in=tables.values("event__season")):
        calendar.require_open(season)
    table_ids = list(tables.values_list("pk", flat=True))
    tables.update(
        state=state,
        note=note,
        version=F("version") + 1,
        decided_at=timezone.now(),
        decided_by=access.user_of(actor),
    )
    return table_ids

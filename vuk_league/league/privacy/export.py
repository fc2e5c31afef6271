"""Everything that the league holds about one pupil, for their guardian."""

from typing import Any

from django.db.models import Q, QuerySet

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.models import (
    Award,
    FinalPlace,
    Opponent,
    Participant,
    Player,
    Post,
    Pupil,
    Qualifier,
    Row,
    ScannedRow,
)
from vuk_league.league.pupils.corrections import require_present


def pupil_data(*, actor: Actor, pupil: Pupil) -> dict[str, Any]:
    """Opponents appear only by the codes that the child wrote down."""
    require_present(actor, pupil)
    players = pupil.players.select_related("season", "club__school", "standing").prefetch_related(
        "memberships__team", "booklets__parcels"
    )
    rows = (
        pupil.rows.select_related("booklet", "verdict")
        .prefetch_related("voidings")
        .order_by("played_on", "booklet", "number")
    )
    participations = pupil.participations.select_related("event__club__school").order_by(
        "event__played_on", "event"
    )
    scans = ScannedRow.objects.filter(booklet__player__pupil=pupil).select_related("booklet")
    awards = pupil.awards.select_related("season", "prize_card", "chosen", "gift")
    return {
        "name": pupil.name,
        "alias": pupil.alias,
        "code": pupil.code,
        "earlier_codes": list(pupil.duplicates.values_list("code", flat=True)),
        "school": str(pupil.club.school),
        "consent_recorded_at": pupil.consented_at,
        **_at_home(pupil),
        "seasons": [_season(actor, player) for player in players.order_by("season__starts_on")],
        "games": [_game(row) for row in rows],
        "events": [_event(each) for each in participations],
        "invitations": [_invitation(each) for each in _qualifiers(pupil)],
        "scanned_rows": [_scanned(scan) for scan in scans.order_by("booklet", "number", "pk")],
        "game_logs": [
            _columns(log, "played_on", "seat", "opponents", "status", "submitted_at", "text")
            for log in pupil.logs.all()
        ],
        "news": [
            _columns(post, "title", "published_at")
            for post in Post.objects.filter(namings__pupil=pupil).distinct().order_by("pk")
        ],
        "decks": [_columns(deck, "name", "cards", "saved_at") for deck in pupil.decks.all()],
        "cards": [_award(award) for award in awards.order_by("earned_at", "key")],
    }


def _at_home(pupil: Pupil) -> dict[str, Any]:
    """What entering alone adds. A club that the pupil has joined since learns none of it."""
    if not pupil.club.is_household:
        return {}
    asked = pupil.club_requests.select_related("club__school", "event")
    return {
        "postal_address": _columns(pupil.club, "recipient", "address"),
        "own_accounts": [_columns(each, "name", "email") for each in pupil.accounts.all()],
        "guardians_asked": [
            _columns(link, "email", "guardian", "made_at") for link in pupil.guardian_links.all()
        ],
        "requests_to_clubs": [
            {"school": str(request.club.school)}
            | _columns(request, "wish", "message", "asked_at", "state", "reply", "visit_day")
            for request in asked
        ],
    }


def _season(actor: Actor, player: Player) -> dict[str, Any]:
    standing = getattr(player, "standing", None)
    return {
        "season": player.season.name,
        "school": str(player.club.school),
        "class": player.class_label,
        **_columns(player, "grade", "role", "admission", "refusal_reason", "registered_at"),
        "disqualification": _disqualification(actor, player),
        "questions_to_the_club": [
            _columns(inquiry, "question", "asked_at", "answer", "answered_at")
            for inquiry in access.inquiries_of(actor).filter(player=player)
        ],
        "teams": [
            {"name": place.team.name} | _columns(place, "joined_on", "left_on")
            for place in player.memberships.all()
        ],
        "booklets": [
            _columns(booklet, "serial", "state", "issued_at", "received_at")
            | {
                "by_post": [
                    _columns(p, "state", "asked_at", "posted_at") for p in booklet.parcels.all()
                ]
            }
            for booklet in player.booklets.all()
        ],
        "totals": standing
        and _columns(standing, "points", "all_points", "games", "wins", "final_place"),
        "final_places": [
            _columns(won, "county", "age_group", "place")
            for won in FinalPlace.objects.filter(standing__player=player)
        ],
    }


def _disqualification(actor: Actor, player: Player) -> dict[str, Any] | None:
    """What was written for a former club is in the file only if an organiser makes it."""
    found = player.disqualification
    if found is None:
        return None
    is_readable = access.is_organiser(actor) or found.club_id == player.pupil.club_id
    return {"made_at": found.made_at, "reason": found.reason if is_readable else None}


def _award(award: Award) -> dict[str, Any]:
    gift = getattr(award, "gift", None)
    return {
        "season": award.season.name,
        **_columns(award, "state", "card", "kind", "earned_at", "posted_at"),
        "prize_card": award.prize_card and award.prize_card.name,
        "chosen": award.chosen and award.chosen.name,
        "given_by_hand": gift and _columns(gift, "reason", "taken_back_at"),
        "lost_in_the_post_at": list(award.losses.values_list("parcel__lost_at", flat=True)),
    }


def _game(row: Row) -> dict[str, Any]:
    verdict = getattr(row, "verdict", None)
    return {
        "booklet": row.booklet and row.booklet.serial,
        "row": row.number,
        "source": row.source,
        **_columns(row, "played_on", "land", "conceded"),
        "opponents": [opponent._asdict() for opponent in row.opponents],
        "verdict": verdict and _columns(verdict, "status", "outcome", "points", "counts"),
        "made_void_at": [voiding.made_at for voiding in row.voidings.all()],
    }


def _event(participant: Participant) -> dict[str, Any]:
    event = participant.event
    seats = participant.seats.select_related("table__round").order_by("table")
    return {
        "name": event.title,
        "played_on": event.played_on,
        "host": event.club and str(event.club.school),
        **_columns(participant, "has_left", "sits_out"),
        "byes": sorted(participant.byes.values_list("round__number", flat=True)),
        "games": [
            {"round": seat.table.round and seat.table.round.number, "state": seat.table.state}
            | _columns(seat, "land", "conceded")
            for seat in seats
        ],
    }


def _qualifiers(pupil: Pupil) -> QuerySet[Qualifier]:
    """Their own and their teams', once the club has been told."""
    own = Q(pupil=pupil) | Q(team__memberships__player__pupil=pupil)
    told = Qualifier.objects.filter(own).exclude(invited_at=None).distinct()
    return told.select_related("shortlist__event", "team").order_by("invited_at")


def _invitation(qualifier: Qualifier) -> dict[str, Any]:
    return {
        "event": qualifier.shortlist.event.name,
        "table": str(qualifier.shortlist),
        "team": qualifier.team and qualifier.team.name,
        **_columns(qualifier, "rank", "state", "invited_at", "answered_at"),
    }


def _scanned(scan: ScannedRow) -> dict[str, Any]:
    """Without the picture, in which the child wrote another child's name."""
    return {
        "booklet": scan.booklet.serial,
        "row": scan.number,
        **_columns(scan, "played_on", "land", "conceded", "state", "read_at"),
        "opponents": [Opponent(*seat)._asdict() for seat in scan.against],
        "has_picture": bool(scan.picture),
    }


def _columns(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}

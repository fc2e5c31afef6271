"""A club's answer to a request. A yes moves the player in, or gives them a seat for one day."""

from datetime import date

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.alone import asking, listings
from vuk_league.league.clubs import households
from vuk_league.league.events import days, tournaments
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, ClubRequest, Event, Pupil, Season
from vuk_league.league.pupils import transfers
from vuk_league.league.refusals import Refusal

State, Wish = ClubRequest.State, ClubRequest.Wish


def tournaments_to_visit(club: Club) -> QuerySet[Event]:
    coming = club.events.tournaments().filter(played_on__gte=timezone.localdate())
    return coming.filter(season__closed_at=None).order_by("played_on", "pk")


@write_lock()
def accept_request(
    *,
    actor: Actor,
    request: ClubRequest,
    reply: str = "",
    day: date | None = None,
    event: Event | None = None,
) -> None:
    """A visit needs a club day's `day`, or one of the club's tournaments."""
    _require_waiting(actor, request)
    pupil = request.pupil
    if pupil is None:
        if not reply.strip():
            raise Refusal(_("Write when and where the child should come."), field="reply")
    elif request.wish == Wish.JOIN:
        # The asker has agreed to the transfer by asking for it.
        offer = transfers.offer_pupil(actor=request.asker, pupil=pupil)
        transfers.accept_pupil(actor=actor, token=offer.token, club=request.club)
        households.clear_empty()
    elif event:
        if not tournaments_to_visit(request.club).contains(event):
            raise Refusal(_("The day of this tournament has passed."), field="event")
        _require_entered(pupil, event.played_on)
        tournaments.add_participants(pupil.club, event, [pupil.code])
        request.event = event
    else:
        if day is None or day < timezone.localdate():
            raise Refusal(_("Choose the day of the visit: today, or a later one."), field="day")
        _require_entered(pupil, day)
        request.day = day
    _answer(actor, request, State.ACCEPTED, reply)


@write_lock()
def decline_request(*, actor: Actor, request: ClubRequest, reply: str = "") -> None:
    _require_waiting(actor, request)
    _answer(actor, request, State.DECLINED, reply)


@write_lock()
def call_off_visit(*, actor: Actor, request: ClubRequest, reply: str = "") -> None:
    access.require_club(actor, request.club)
    request.refresh_from_db()
    asking.cancel_visit(request)
    _answer(actor, request, State.DECLINED, reply)


def _require_waiting(actor: Actor, request: ClubRequest) -> None:
    access.require_club(actor, request.club)
    if not ClubRequest.objects.waiting().contains(request):
        raise Refusal(_("This request has been answered or taken back meanwhile."))
    request.refresh_from_db()


def _require_entered(pupil: Pupil, day: date) -> None:
    season = Season.objects.covering(day)
    is_entered = season and days.choosable(pupil.club, season).filter(pupil=pupil).exists()
    if not season or season.is_closed or not is_entered:
        raise Refusal(
            _("The player is not entered for a season that includes this day: %s")
            % date_format(day),
            field="day",
        )


def _answer(actor: Actor, request: ClubRequest, state: ClubRequest.State, reply: str) -> None:
    request.reply = listings.optional_text(reply, field="reply", limit=asking.MAX_MESSAGE_LENGTH)
    request.state, request.answered_at = state, timezone.now()
    request.answered_by = access.user_of(actor)
    request.save()
    asker = request.asker
    mail.mail_from_template(
        to=asker.email,
        language=asker.language,
        template="club_answered",
        context={"school": request.club.school},
    )

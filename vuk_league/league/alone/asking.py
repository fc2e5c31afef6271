"""Asking a listed club to let a player join or visit. Until it agrees, it learns no name."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import Names
from vuk_league.league import mail
from vuk_league.league.alone import entering, listings
from vuk_league.league.events import days, tournaments
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Club, ClubRequest, Pupil, User
from vuk_league.league.refusals import Refusal

State, Wish = ClubRequest.State, ClubRequest.Wish

MAX_REQUESTS_A_DAY = 5
"""Of one account, those that were taken back included."""
MAX_WAITING = 50
"""At one club. Anybody can sign up, and must not be able to bury its page."""
MAX_MESSAGE_LENGTH = 500
MAX_GRADE = 13


def requests_by(user: User) -> QuerySet[ClubRequest]:
    own = user.club_requests.exclude(state=State.WITHDRAWN)
    return own.select_related("club__school", "pupil", "event")


@write_lock()
def ask_club(
    *,
    actor: User,
    club: Club,
    wish: str,
    pupil: Pupil | None = None,
    grade: int | None = None,
    message: str = "",
) -> ClubRequest:
    """For a player of the actor's, or by `grade` for a child who is not entered.

    Asking the same again gives the request that waits.
    """
    if not listings.listed_clubs().contains(club):
        raise Refusal(_("This club no longer takes requests."))
    grade = _grade_of_player(actor, pupil, wish) if pupil else _grade_of_child(actor, grade, wish)
    message = listings.optional_text(message, field="message", limit=MAX_MESSAGE_LENGTH)
    if pupil and Names([pupil.name, pupil.alias]).show_in(message):
        raise Refusal(
            _("Leave the player's name and alias out. The club learns the name if it says yes."),
            field="message",
        )
    waiting = club.requests.waiting()
    if same := waiting.filter(asker=actor, pupil=pupil, grade=grade, wish=wish).first():
        if same.message == message:
            return same
        raise Refusal(_("You have asked this already. To say more, take that request back first."))
    today = actor.club_requests.filter(asked_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MAX_REQUESTS_A_DAY:
        raise Refusal(_("You can send %s requests a day. Go on tomorrow.") % MAX_REQUESTS_A_DAY)
    if waiting.count() >= MAX_WAITING:
        raise Refusal(_("This club has many requests to answer. Try again in a few days."))
    if not actor.enters_as:
        actor.enters_as = User.EntersAs.PARENT
        actor.save(update_fields=["enters_as"])
    _tell(club)
    return club.requests.create(asker=actor, pupil=pupil, grade=grade, wish=wish, message=message)


@write_lock()
def withdraw_request(*, actor: User, request: ClubRequest) -> None:
    """One that waits, or a visit that is still to come."""
    request.refresh_from_db()
    if request.asker != actor:
        raise PermissionDenied
    if request.state == State.ACCEPTED:
        cancel_visit(request)
    elif request.state == State.DECLINED:
        raise Refusal(_("The club has answered this request already."))
    request.state = State.WITHDRAWN
    request.save(update_fields=["state"])


def cancel_visit(request: ClubRequest) -> None:
    """The caller gives the request its new state. Games that were played stay."""
    assert_locked()
    if not request.is_visit_ahead:
        raise Refusal(_("Only a visit that is still to come can be called off."))
    if request.event:
        tournaments.withdraw_participants(request.event.participants.filter(pupil=request.pupil))


def _grade_of_player(actor: User, pupil: Pupil, wish: str) -> int:
    entering.require_own(actor, pupil)
    players = pupil.players.order_by("-season__starts_on")
    open_seasons = [player.season for player in players.filter(season__closed_at=None)]
    if wish == Wish.VISIT and not any(
        days.choosable(actor, season).filter(pupil=pupil).exists() for season in open_seasons
    ):
        raise Refusal(_("Only a player who is entered for this season can visit."), field="wish")
    return players[0].grade


def _grade_of_child(actor: User, grade: int | None, wish: str) -> int:
    if actor.is_pupil:
        raise Refusal(_("Enter the league first, or ask a parent to write to the club."))
    if wish == Wish.VISIT:
        raise Refusal(_("Only a player who is entered for this season can visit."), field="wish")
    if grade is None or not 1 <= grade <= MAX_GRADE:
        raise Refusal(_("Give the child's grade, from 1 to %s.") % MAX_GRADE, field="grade")
    return grade


def _tell(club: Club) -> None:
    """At most once a day, and with nothing that the asker wrote."""
    lately = club.requests.filter(asked_at__gt=timezone.now() - timedelta(days=1))
    if not lately.filter(answered_at=None).exists():
        mail.mail_club(club, template="club_asked", context={})

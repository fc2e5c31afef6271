"""Entering one player from grade 7, by the same steps as a club's class list."""

from dataclasses import asdict, replace

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from vuk_league.hungarian.classes import read_class
from vuk_league.league import access
from vuk_league.league.accounts import api_tokens
from vuk_league.league.clubs import households
from vuk_league.league.lock import write_lock
from vuk_league.league.models import LAST_TEAM_GRADE, Player, Pupil, School, Season, User
from vuk_league.league.privacy import consent
from vuk_league.league.pupils import corrections, transfers
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration import admissions, enrolment, previews, recognition, window
from vuk_league.league.registration.class_lists import ClassList, ListLine, Place
from vuk_league.league.registration.recognition import NEW, Entrant, Recognition

MAX_CHILDREN = 10
"""Of one account. Whoever enters more is running a club."""


class TooYoung(Refusal):
    def __init__(self, grade: int) -> None:
        super().__init__(
            _("Up to grade 6, children play in teams of four, so they enter through a club."),
            field="class_label",
        )
        self.grade = grade


class WhichChild(Refusal):
    """The name is like that of a child whom this very account has entered."""

    def __init__(self, found: Recognition) -> None:
        super().__init__(_("Is this the same child? Choose one."), field="answer")
        self.recognition = found


class EnteredAlready(Refusal):
    def __init__(self, pupil: Pupil, season: Season) -> None:
        super().__init__(
            _("%(name)s is entered for %(season)s already.")
            % {"name": pupil.name, "season": season}
        )


def may_say_who(user: User) -> bool:
    """Whether the account can still turn out to be a parent's or a pupil's."""
    return not (user.is_pupil or access.is_staff(user) or user.clubs.exists())


@write_lock()
def enter_alone(
    *, actor: User, season: Season, school: School, entrant: Entrant, is_self: bool = False
) -> Player:
    """The matcher looks among the account's own children, so it reveals nobody else's."""
    _settle_who(actor, is_self=is_self)
    if reason := window.obstacle(actor, season):
        raise Refusal(reason)
    enrolment.check_pupil_name(entrant.name)
    _require_old_enough(entrant.class_label)
    known = _recognised(actor, season, entrant)
    if known:
        _move(actor, known, school)
        entrant = replace(entrant, code=str(known.code), answer=known.public_id)
    else:
        _require_room(actor)
        entrant = replace(entrant, answer=NEW)
    line = ListLine(place=Place.INDIVIDUAL, **asdict(entrant))
    club, class_list = households.household_at(actor, school), ClassList([line])
    (row,) = previews.preview_list(
        actor=actor, club=club, season=season, class_list=class_list
    ).rows
    for field, fault in row.faults.items():
        raise Refusal(fault, field=field)
    (player,) = previews.register_list(actor=actor, club=club, season=season, class_list=class_list)
    _note_owner(actor, player.pupil)
    households.clear_empty()
    return player


@write_lock()
def correct_entry(*, actor: User, player: Player, school: School, entrant: Entrant) -> None:
    """Any of the three answers. The code, the booklet and the games stay."""
    pupil = player.pupil
    require_own(actor, pupil)
    _require_old_enough(entrant.class_label)
    _require_same_rivals(player, school, entrant.class_label)
    # A pupil must not publish another name under the consent that their guardian gave for this.
    if actor.is_pupil and not recognition.may_be_named(pupil, entrant.name):
        consent.withdraw_consent(actor=actor, pupils=[pupil])
    corrections.correct_pupil(
        actor=actor, pupil=pupil, name=entrant.name, player=player, class_label=entrant.class_label
    )
    _move(actor, pupil, school)
    households.clear_empty()


@write_lock()
def take_back_entry(*, actor: User, player: Player) -> None:
    require_own(actor, player.pupil)
    admissions.take_back(actor=actor, entry=player)
    households.clear_empty()


@write_lock()
def go_on_alone(*, actor: User, token: str, school: School, is_self: bool = False) -> Pupil:
    """Take a pupil over from their club by its transfer link, with code, points and cards."""
    _settle_who(actor, is_self=is_self)
    offer = transfers.find_offer(token)
    if offer and offer.pupil.pk != actor.pupil_id:
        _require_room(actor)
    household = households.household_at(actor, school)
    pupil = transfers.accept_pupil(actor=actor, token=token, club=household)
    _note_owner(actor, pupil)
    households.clear_empty()
    return pupil


def require_own(actor: User, pupil: Pupil) -> None:
    if not households.pupils_at_home(actor).contains(pupil):
        raise PermissionDenied
    pupil.refresh_from_db()


def _settle_who(actor: User, *, is_self: bool) -> None:
    actor.refresh_from_db()
    if actor.is_pupil:
        return
    if is_self and not may_say_who(actor):
        raise Refusal(_("This is an adult's account. A player needs an account of their own."))
    if is_self:
        api_tokens.tokens_of(actor).delete()
    actor.enters_as = User.EntersAs.PUPIL if is_self else User.EntersAs.PARENT
    actor.save(update_fields=["enters_as"])


def _require_old_enough(class_label: str) -> None:
    with refusing_unreadable(field="class_label"):
        grade = read_class(class_label).grade
    if grade <= LAST_TEAM_GRADE:
        raise TooYoung(grade)


def _require_room(actor: User) -> None:
    if actor.is_pupil and actor.pupil_id:
        raise Refusal(
            _("A player's own account enters only that player. Others need their own account.")
        )
    if households.pupils_at_home(actor).count() >= MAX_CHILDREN:
        raise Refusal(
            _("One account can enter %s children. For more, start a club.") % MAX_CHILDREN
        )


def _recognised(actor: User, season: Season, entrant: Entrant) -> Pupil | None:
    (found,) = recognition.recognise(households.pupils_at_home(actor), season, [entrant])
    if found.is_open:
        raise WhichChild(found)
    if found.known and found.is_registered:
        raise EnteredAlready(found.known.pupil, season)
    return found.known.pupil if found.known else None


def _require_same_rivals(player: Player, school: School, class_label: str) -> None:
    """No teacher vouches for these answers, so they must not be a way to an easier podium."""
    if not player.pupil.rows.filter(played_on__range=player.season.span).exists():
        return
    message = _("Once there are games, only the organiser can change the grade or the county.")
    if read_class(class_label).grade != player.grade:
        raise Refusal(message, field="class_label")
    if school.county != player.pupil.club.school.county:
        raise Refusal(message)


def _move(actor: User, pupil: Pupil, school: School) -> None:
    if pupil.club.school_id != school.pk:
        offer = transfers.offer_pupil(actor=actor, pupil=pupil)
        household = households.household_at(actor, school)
        transfers.accept_pupil(actor=actor, token=offer.token, club=household)


def _note_owner(actor: User, pupil: Pupil) -> None:
    if actor.is_pupil:
        actor.pupil = pupil
        actor.save(update_fields=["pupil"])

"""The adults who look after a club, and the invitations that bring them in."""

from collections.abc import Collection
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access, links, mail
from vuk_league.league.access import Actor
from vuk_league.league.clubs import childrens_links
from vuk_league.league.clubs.founding import checked_email, require_adult
from vuk_league.league.lock import accounts_lock, write_lock
from vuk_league.league.models import Club, GuestLink, Invitation, Transfer, User
from vuk_league.league.refusals import Refusal

MAX_INVITATIONS_A_DAY = 20
"""For a teacher. Anybody can sign up, and the site must not send their spam."""


@accounts_lock()
def invite(*, actor: Actor, club: Club, email: str = "") -> Invitation:
    """A link that makes its holder a manager. With an address, it is mailed too."""
    access.require_club(actor, club)
    if club.is_household:  # or a pupil could let in a second account, and consent with that
        raise Refusal(_("Nobody can be invited to look after a player who has entered alone."))
    email, inviter = checked_email(email, "email"), access.user_of(actor)
    if email and club.managers.filter(email__iexact=email).exists():
        raise Refusal(_("%s looks after this club already.") % email, field="email")
    today = Invitation.objects.filter(made_at__gt=timezone.now() - timedelta(days=1))
    if (
        not access.is_organiser(actor)
        and today.filter(made_by=inviter).count() >= MAX_INVITATIONS_A_DAY
    ):
        raise Refusal(
            _("You can make %s invitations a day. Go on tomorrow.") % MAX_INVITATIONS_A_DAY
        )
    invitation = Invitation.objects.create(club=club, email=email, made_by=inviter)
    if email:
        Invitation.objects.filter(club=club, email=email).exclude(pk=invitation.pk).close()
        reader = User.objects.filter(email__iexact=email).first() or club
        context = {"invitation": invitation, "link": invitation_url(invitation)}
        mail.mail_from_template(
            to=email, language=reader.language, template="club_invitation", context=context
        )
    return invitation


def invitation_url(invitation: Invitation) -> str:
    return links.absolute(reverse("club:join", args=[invitation.token]))


def find_invitation(token: str) -> Invitation | None:
    return Invitation.objects.open().select_related("club__school").filter(token=token).first()


def club_behind(token: str, viewer: User) -> Club | None:
    """The club of an invitation, even a dead one, if the viewer looks after it anyway."""
    return viewer.clubs.filter(invitations__token=token).first()


@accounts_lock()
def revoke_invitation(*, actor: Actor, invitation: Invitation) -> None:
    access.require_club(actor, invitation.club)
    Invitation.objects.filter(pk=invitation.pk).close()


@accounts_lock()
def accept_invitation(*, actor: User, token: str) -> Club:
    require_adult(actor)
    invitation = find_invitation(token)
    if invitation is None:
        raise Refusal(_("This link has been used or revoked, or it has expired."))
    club = invitation.club
    # A manager who tries the link out must not use it up.
    if not club.managers.contains(actor):
        club.managers.add(actor)
        club.recipient = club.recipient or actor.name
        club.save(update_fields=["recipient"])
        Invitation.objects.filter(pk=invitation.pk).close()
    return club


@write_lock()
@accounts_lock()
def remove_manager(*, actor: Actor, club: Club, manager: User, renews_links: bool = False) -> None:
    """Only an organiser can leave a club with nobody.

    Children's links that the manager has copied go on working, unless they are renewed.
    """
    access.require_club(actor, club)
    if renews_links:
        childrens_links.renew_links(actor=actor, club=club)
    if not club.managers.contains(manager):
        return
    if not access.is_organiser(actor) and not club.managers.exclude(pk=manager.pk).exists():
        raise Refusal(_("Nobody would look after the club. Let a colleague join first."))
    _dismiss(club, [manager])


@write_lock()
@accounts_lock()
def hand_over_club(
    *, actor: Actor, club: Club, email: str = "", renews_links: bool = False
) -> Invitation:
    """The present managers lose the club at once, and its next one is invited."""
    access.require_organiser(actor)
    if renews_links:
        childrens_links.renew_links(actor=actor, club=club)
    _dismiss(club, list(club.managers.all()))
    invitation = invite(actor=actor, club=club, email=email)
    club.contact_email = invitation.email
    club.save(update_fields=["contact_email"])
    return invitation


def _dismiss(club: Club, managers: Collection[User]) -> None:
    club.refresh_from_db()
    club.managers.remove(*managers)
    # They have seen every open link, and could come back through one.
    Invitation.objects.filter(club=club).close()
    Transfer.objects.filter(pupil__club=club).close()
    GuestLink.objects.filter(event__club=club).close()
    if club.recipient in {manager.name for manager in managers}:
        successor = club.managers.order_by("pk").first()
        club.recipient = successor.name if successor else ""
    if club.contact_email.lower() in {manager.email.lower() for manager in managers}:
        club.contact_email = ""
    club.save(update_fields=["recipient", "contact_email"])

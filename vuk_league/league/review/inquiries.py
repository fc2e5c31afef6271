"""Asking a club about a player, a team or itself. The words stay on the site, out of the mail."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.hungarian.text import clean
from vuk_league.league import access, mail
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Club, Inquiry, Player, Season, Team
from vuk_league.league.models.sanctions import MAX_MESSAGE_LENGTH, InquiryQuerySet
from vuk_league.league.pupils.corrections import require_present
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.disqualifying import club_of


def whole(inquiries: InquiryQuerySet) -> InquiryQuerySet:
    return inquiries.select_related(
        "season", "club__school", "player__pupil", "team", "asked_by", "answered_by"
    )


@write_lock()
def ask_club(*, actor: Actor, entry: Player | Team, question: str) -> Inquiry:
    access.require_organiser(actor)
    if isinstance(entry, Player):
        require_present(actor, entry.pupil)
        return _ask(actor, entry.season, club_of(entry), question, player=entry)
    return _ask(actor, entry.season, club_of(entry), question, team=entry)


@write_lock()
def ask_about_club(*, actor: Actor, season: Season, club: Club, question: str) -> Inquiry:
    access.require_organiser(actor)
    return _ask(actor, season, club, question)


@write_lock()
def answer_inquiry(*, actor: Actor, inquiry: Inquiry, answer: str) -> None:
    """An answer is never replaced: a colleague may have given it, and an organiser read it."""
    if not access.inquiries_of(actor).contains(inquiry):
        raise PermissionDenied
    inquiry.refresh_from_db()
    answer = _message(answer, field="answer", missing=_("Write your answer."))
    if answer == inquiry.answer:
        return
    if inquiry.answered_at:
        raise Refusal(_("This question has been answered meanwhile, so your answer was not sent."))
    inquiry.answer, inquiry.answered_by = answer, access.user_of(actor)
    inquiry.answered_at, inquiry.closed_at = timezone.now(), None
    inquiry.save()


@write_lock()
def close_inquiry(*, actor: Actor, inquiry: Inquiry, has_read_answer: bool) -> None:
    """It leaves Today, or the club's page. An answer that comes after all opens it again."""
    access.require_organiser(actor)
    inquiry.refresh_from_db()
    if inquiry.answered_at and not has_read_answer:
        raise Refusal(_("The club has answered meanwhile. Read the answer first."))
    inquiry.closed_at = inquiry.closed_at or timezone.now()
    inquiry.save(update_fields=["closed_at"])


def _ask(
    actor: Actor,
    season: Season,
    club: Club,
    question: str,
    *,
    player: Player | None = None,
    team: Team | None = None,
) -> Inquiry:
    """Also in a closed season. A question that is sent twice is asked once."""
    question = _message(question, field="question", missing=_("Write your question."))
    what = {"season": season, "player": player, "team": team, "question": question}
    if asked := club.inquiries.filter(**what, closed_at=None).first():
        return asked
    inquiry = club.inquiries.create(**what, asked_by=access.user_of(actor))
    mail.mail_club(club, template="inquiry", context={"inquiry": inquiry})
    return inquiry


def _message(text: str, *, field: str, missing: str) -> str:
    text = "\n".join(map(clean, text.splitlines())).strip()
    if not text:
        raise Refusal(missing, field=field)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise Refusal(
            _("This has %(length)s characters, and at most %(limit)s fit.")
            % {"length": len(text), "limit": MAX_MESSAGE_LENGTH},
            field=field,
        )
    return text

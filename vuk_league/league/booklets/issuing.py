"""Issuing booklets: the first, a follow-up or a replacement."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _
from simple_history.utils import bulk_create_with_history

from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Admission, Booklet, Membership, Player
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.calendar import require_open

FRESH_FOR = timedelta(minutes=10)
RETURNED = (Booklet.State.RECEIVED, Booklet.State.ENTERED)

IS_LATEST = ~Exists(
    Booklet.objects.filter(player=OuterRef("player"), serial__gt=OuterRef("serial"))
)


def current_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    """The latest booklet of each approved player among these."""
    return Booklet.objects.filter(
        IS_LATEST, player__in=players.filter(admission=Admission.APPROVED)
    )


def open_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    """A second copy of a booklet that is back would give its rows' numbers to other games."""
    return current_booklets(players).exclude(state__in=RETURNED)


def in_handing_order(booklets: QuerySet[Booklet]) -> QuerySet[Booklet]:
    """By club, team, class and name, so that the stack can be dealt out from the top."""
    team = Membership.objects.filter(player=OuterRef("player"), left_on=None)
    return (
        booklets.select_related("player__pupil", "player__club__school")
        .annotate(
            team_name=Subquery(team.values("team__name")),
            team_key=Subquery(team.values("team__sort_key")),
        )
        .order_by(
            "player__club__school__sort_key",
            "player__club",
            F("team_key").asc(nulls_last=True),
            "player__grade",
            "player__class_label",
            "player__pupil__sort_key",
            "serial",
        )
    )


def issue(actor: Actor, players: Sequence[Player]) -> list[Booklet]:
    """A new booklet for each player."""
    assert_locked()
    serials = codes.new_serials(len(players))
    booklets = [Booklet(player=p, serial=s) for p, s in zip(players, serials, strict=True)]
    return list(bulk_create_with_history(booklets, Booklet, default_user=access.user_of(actor)))


@write_lock()
def issue_next_booklet(
    *, actor: Actor, player: Player, last_is_lost: bool = False, after: int | None = None
) -> Booklet:
    """A follow-up for a full booklet, or a replacement for a lost one.

    A booklet is followed only once, so asking again gives the same new one. Without the serial
    `after`, the latest is followed, unless it has only just been issued and is still untouched.
    """
    player.refresh_from_db()
    access.require_pupil(actor, player.pupil)
    if player.pupil.erased_at:
        raise Refusal(_("This pupil has been erased."))
    if player.admission != Admission.APPROVED:
        raise Refusal(_("Only an approved player can have a booklet."))
    require_open(player.season)
    booklets = list(player.booklets.all())
    serials = [booklet.serial for booklet in booklets]
    if after is not None and after not in serials:
        raise Refusal(_("Booklet %s is not this player's.") % after, field="after")
    if after:
        place = serials.index(after) + 1
    else:
        place = len(booklets) - (len(booklets) > 1 and _is_fresh(booklets[-1]))
    if last_is_lost and place and booklets[place - 1].state == Booklet.State.ISSUED:
        access.save_as(actor, booklets[place - 1], state=Booklet.State.LOST)
    return booklets[place] if place < len(booklets) else issue(actor, [player])[0]


def _is_fresh(booklet: Booklet) -> bool:
    is_blank = booklet.state == Booklet.State.ISSUED and not booklet.version
    return is_blank and not booklet.printed_at and timezone.now() - booklet.issued_at < FRESH_FOR

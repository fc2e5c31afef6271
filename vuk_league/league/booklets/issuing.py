"""Issuing booklets: the first, a follow-up or a replacement."""

from collections.abc import Iterable, Sequence

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from simple_history.utils import bulk_create_with_history

from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import Admission, Booklet, Player
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.calendar import require_open

DUEL_ROWS = 40

GROUP_ROWS = 6
"""A printed booklet's rows for two players and for more, numbered through."""


def current_booklets(players: QuerySet[Player]) -> QuerySet[Booklet]:
    """The latest booklet of each approved player among these."""
    later = Booklet.objects.filter(player=OuterRef("player"), serial__gt=OuterRef("serial"))
    return Booklet.objects.filter(
        ~Exists(later), player__in=players.filter(admission=Admission.APPROVED)
    )


def issue(actor: Actor, players: Sequence[Player]) -> list[Booklet]:
    """A new booklet for each player."""
    assert_locked()
    serials = codes.new_serials(len(players))
    booklets = [Booklet(player=p, serial=s) for p, s in zip(players, serials, strict=True)]
    return list(bulk_create_with_history(booklets, Booklet, default_user=access.user_of(actor)))


@write_lock()
def issue_next_booklet(*, actor: Actor, player: Player, last_is_lost: bool = False) -> Booklet:
    """A follow-up for a full booklet, or a replacement for a lost one."""
    player.refresh_from_db()
    access.require_pupil(actor, player.pupil)
    if player.admission != Admission.APPROVED:
        raise Refusal(_("Only an approved player can have a booklet."))
    require_open(player.season)
    last = player.booklets.last()
    if last_is_lost and last and last.state == Booklet.State.ISSUED:
        last.state = Booklet.State.LOST
        access.save_as(actor, last)
    return issue(actor, [player])[0]


def mark_printed(booklet_ids: Iterable[int]) -> None:
    for chunk in chunks(booklet_ids):
        Booklet.objects.filter(pk__in=chunk, printed_at=None).update(printed_at=timezone.now())

"""Whether paper still says what the league does.

An imprint is a digest of what is printed about a player. Paper keeps the one that it was printed
with, and the database works out the present one, so no way of changing a name can be overlooked.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Func, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import MD5, Coalesce
from django.utils import timezone

from vuk_league.league.chunks import chunks
from vuk_league.league.models import Booklet, Membership, Player
from vuk_league.scanning.layout import LAYOUT

_TEAM = Membership.objects.filter(player=OuterRef("pk"), left_on=None).values("team__name")

# The token is the child's link. An erasure replaces it, and no name can then be tried against this.
OF_PLAYER = MD5(
    Func(
        "pupil__token",
        "pupil__name",
        "class_label",
        "role",
        Coalesce(Subquery(_TEAM), Value("")),
        "club__school__name",
        "club__school__settlement",
        template="%(expressions)s",
        arg_joiner=" || '|' || ",
        output_field=TextField(),
    )
)
_PRESENT = Subquery(Player.objects.filter(pk=OuterRef("player")).values(imprint=OF_PLAYER))

OUTDATED = Q(printed_at__isnull=False) & ~Q(printed_as=_PRESENT)
"""The booklets whose name, class, team, school or link has changed since they were printed."""
TO_PRINT = Q(printed_at=None) | OUTDATED


def mark_printed(booklet_ids: Iterable[int]) -> None:
    for chunk in chunks(booklet_ids):
        waiting = Booklet.objects.filter(TO_PRINT | ~Q(layout=LAYOUT), pk__in=chunk)
        waiting.update(printed_at=timezone.now(), printed_as=_PRESENT, layout=LAYOUT)


def unmark_printed(booklets: QuerySet[Booklet], *, since: datetime) -> None:
    """What was printed since then will not reach the children."""
    booklets.filter(printed_at__gte=since).update(printed_at=None, printed_as="")

"""A club asks for printed booklets. `parcels.booklets` is the packer's side."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.booklets import issuing
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Booklet, BookletParcel, Club, Player, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons.calendar import require_open

NEWS_FOR = timedelta(days=14)
"""For so long, a club's pages say that its booklets were posted or declined."""


@write_lock()
def offer_by_post(*, actor: Actor, season: Season, is_offered: bool) -> None:
    """What clubs have asked for already is not taken back."""
    access.require_organiser(actor)
    require_open(season)
    season.posts_booklets = is_offered
    season.save(update_fields=["posts_booklets"])


def postable() -> QuerySet[Booklet]:
    """Those that a child can still write in."""
    return issuing.open_booklets(Player.objects.filter(pupil__erased_at=None))


def on_offer(club: Club, season: Season) -> QuerySet[Booklet]:
    """Also those that were printed or posted before, as paper gets lost."""
    coming = club.booklet_parcels.waiting()
    own = postable().filter(player__in=access.players_of(club), player__season=season)
    return own.exclude(parcels__in=coming)


def parcels_of(club: Club, season: Season) -> QuerySet[BookletParcel]:
    """The latest first, each with its `size`."""
    parcels = club.booklet_parcels.filter(season=season)
    return parcels.annotate(size=Count("booklets")).order_by("-pk")


def news_for(club: Club, season: Season) -> QuerySet[BookletParcel]:
    lately = timezone.now() - NEWS_FOR
    return parcels_of(club, season).filter(
        Q(state__in=BookletParcel.WAITING) | Q(posted_at__gt=lately) | Q(declined_at__gt=lately)
    )


@write_lock()
def ask_for_booklets(
    *,
    actor: Actor,
    club: Club,
    season: Season,
    serials: Collection[int],
    language: str,
    plain_from_grade_7: bool = True,
) -> BookletParcel:
    """They join a request that nobody has begun to pack, if that is for the same paper."""
    access.require_club(actor, club)
    require_open(season)
    club.refresh_from_db()
    if not season.posts_booklets:
        raise Refusal(_("The organiser does not post booklets in the %s season.") % season)
    if not club.address:
        raise Refusal(_("Give a postal address first."))
    if not serials:
        raise Refusal(_("Tick everybody whose booklet you need."), field="serials")
    booklets = on_offer(club, season).filter(serial__in=serials)
    if gone := set(serials) - {booklet.serial for booklet in booklets}:
        raise Refusal(not_on_offer() % {"value": min(gone)}, field="serials")
    paper = {"season": season, "language": language, "plain_from_grade_7": plain_from_grade_7}
    parcel = club.booklet_parcels.asked().filter(**paper).last()
    parcel = parcel or club.booklet_parcels.create(asked_by=access.user_of(actor), **paper)
    parcel.booklets.add(*booklets)
    return parcel


def not_on_offer() -> str:
    return _(
        "Booklet %(value)s has been asked for already, or is no longer in use. "
        "Please check the list."
    )


@write_lock()
def take_back_request(*, actor: Actor, club: Club, parcel_id: str) -> None:
    """Doing it twice is no fault."""
    access.require_club(actor, club)
    same = club.booklet_parcels.filter(public_id=parcel_id)
    if same.packed().exists() or same.posted().exists():
        raise Refusal(
            _("These booklets have been printed already, so the request cannot be taken back.")
        )
    same.asked().delete()

"""Ordering PDFs from the worker, and collecting them. An order gives one job for each file."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy
from django.utils.translation import gettext as _

from vuk_league.league import access, jobs, visibility
from vuk_league.league.access import Actor
from vuk_league.league.booklets import imprints, issuing
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import write_lock
from vuk_league.league.models import (
    Admission,
    Booklet,
    Club,
    FinalPlace,
    Job,
    JobFile,
    League,
    Player,
    Season,
    Team,
    User,
)
from vuk_league.league.parcels.booklets import Stack, are_to_post
from vuk_league.league.refusals import Refusal
from vuk_league.printing import selection

JOB_KIND = "print"
PAPER_LANGUAGE = "hu"
BOOKLETS_PER_FILE = 1000
"""Bounds the worker's memory."""


class Paper(models.TextChoices):
    BOOKLETS = "booklets", gettext_lazy("Booklets")
    CODES = "codes", gettext_lazy("Sheet of codes")
    DAY_SHEET = "day_sheet", gettext_lazy("Day sheet")
    LOG_SHEET = "log_sheet", gettext_lazy("Spare game log")
    LEVELS = "levels", gettext_lazy("Certificates for levels")
    PLACINGS = "placings", gettext_lazy("Certificates for placings")
    GROUP_PLACINGS = "group_placings", gettext_lazy("Certificates for age groups")
    COUNTY_PLACINGS = "county_placings", gettext_lazy("Certificates for counties")
    PUBLIC_TABLES = "public_tables", pgettext_lazy("paper", "Tables to publish")
    PRIVATE_TABLES = "private_tables", pgettext_lazy("paper", "Tables with every name")


@dataclass(frozen=True)
class Order:
    """A print job's parameters. Without a club it is for the whole season."""

    paper: str
    season_id: int
    club_id: int | None
    language: str
    folded: bool = False
    plain_from_grade_7: bool = True
    booklet_ids: Sequence[int] = ()
    part: int = 1
    parts: int = 1
    day: str = ""
    by_post: bool = False
    """For the packer: the booklets of parcels."""

    @classmethod
    def of(cls, job: Job) -> "Order":
        return cls(**job.params)

    @property
    def label(self) -> str:
        label = str(Paper(self.paper).label)
        return f"{label} ({self.part}/{self.parts})" if self.parts > 1 else label

    @property
    def season(self) -> Season:
        return Season.objects.get(pk=self.season_id)

    @property
    def club(self) -> Club | None:
        return Club.objects.get(pk=self.club_id) if self.club_id else None


@dataclass(frozen=True)
class Subjects:
    """Whom an order may name, as they are at one moment."""

    pupils: Mapping[int, str]
    """Their imprints."""
    teams: Sequence[tuple[str, ...]]

    @classmethod
    def of(cls, order: Order) -> "Subjects":
        season = order.season
        players, teams = selection.players(season, order.club), season.teams.none()
        if order.paper == Paper.BOOKLETS:
            players = players.filter(booklets__in=order.booklet_ids)
        elif order.paper in (Paper.PUBLIC_TABLES, Paper.PRIVATE_TABLES):
            teams = season.teams.filter(admission=Admission.APPROVED).order_by("pk")
        return cls(
            dict(players.values_list("pupil", imprints.OF_PLAYER)),
            list(teams.values_list("name", "club__school__name", "club__school__settlement")),
        )

    def imprint(self, named: Iterable[int]) -> str:
        said = [self.pupils.get(pupil_id) for pupil_id in sorted(set(named))], self.teams
        return hashlib.blake2b(repr(said).encode(), digest_size=16).hexdigest()


def missing_from_booklets(*, for_teacher: bool = False) -> list[str]:
    """What should be set first, since paper cannot be patched. The server is no teacher's care."""
    missing = []
    if not League.get().return_address.strip():
        missing.append(
            _("The return address is not set, so the booklets will not say where to send them.")
        )
    if not settings.SITE_URL and not for_teacher:
        missing.append(
            _(
                "The site's public address (SITE_URL) is not set, "
                "so the printed QR codes will not open on a phone."
            )
        )
    return missing


@transaction.atomic
def order_booklets(
    *,
    actor: Actor,
    season: Season,
    club: Club | None = None,
    only: Team | Player | None = None,
    only_unprinted: bool = False,
    folded: bool = False,
    plain_from_grade_7: bool = True,
    language: str = PAPER_LANGUAGE,
) -> list[Job]:
    """Print the booklets that children can still write in, under the serials that they have."""
    _require_access(actor, club)
    chosen = selection.open_booklets(selection.players(season, club, only))
    if not chosen.exists():
        raise Refusal(
            _(
                "There is no booklet to print here. A player gets one when approved, "
                "and needs a follow-up once it has been sent back."
            )
        )
    if only_unprinted and not (chosen := chosen.filter(imprints.TO_PRINT)).exists():
        raise Refusal(_("All of these booklets have been printed."), field="only_unprinted")
    order = Order(
        Paper.BOOKLETS, season.pk, club.pk if club else None, language, folded, plain_from_grade_7
    )
    return _enqueue_in_parts(actor, order, list(chosen.values_list("pk", flat=True)))


@write_lock()
def order_next_booklets(
    *,
    actor: Actor,
    season: Season,
    club: Club,
    booklets: Sequence[Booklet],
    last_is_lost: bool = False,
    folded: bool = False,
    plain_from_grade_7: bool = True,
    language: str = PAPER_LANGUAGE,
) -> list[Job]:
    """Issue follow-ups or replacements for these, which get new serials, and print them."""
    _require_access(actor, club)
    if not booklets:
        raise Refusal(_("Tick everybody who needs a new booklet."), field="players")
    if not {booklet.player for booklet in booklets} <= set(selection.players(season, club)):
        raise PermissionDenied
    issued = [
        issuing.issue_next_booklet(
            actor=actor, player=old.player, last_is_lost=last_is_lost, after=old.serial
        ).pk
        for old in booklets
    ]
    order = Order(Paper.BOOKLETS, season.pk, club.pk, language, folded, plain_from_grade_7)
    return _enqueue_in_parts(actor, order, issued)


def order_for_parcels(*, actor: Actor, stacks: Iterable[Stack], folded: bool) -> list[Job]:
    """Parcels whose clubs asked for the same paper share a file."""
    access.require_packer(actor)
    papers: dict[Order, list[int]] = defaultdict(list)
    for stack in stacks:
        parcel = stack.parcel
        order = Order(Paper.BOOKLETS, parcel.season_id, None, parcel.language, folded)
        order = replace(order, plain_from_grade_7=parcel.plain_from_grade_7, by_post=True)
        papers[order] += [booklet.pk for booklet in stack.booklets]
    return [job for order, ids in papers.items() for job in _enqueue_in_parts(actor, order, ids)]


def order_paper(
    *,
    actor: Actor,
    paper: Paper,
    season: Season,
    club: Club | None = None,
    language: str = PAPER_LANGUAGE,
) -> list[Job]:
    """Print anything but booklets."""
    _require_access(actor, club)
    offered = papers_on_offer(season, club)
    if paper not in offered:
        raise PermissionDenied
    if offered[paper]:
        raise Refusal(offered[paper])
    return [_enqueue(actor, Order(paper, season.pk, club.pk if club else None, language))]


def order_day_sheet(*, actor: Actor, season: Season, club: Club, day: date) -> Job:
    """It is for the teacher, so it comes in the language of their page."""
    _require_access(actor, club)
    language = get_language() or PAPER_LANGUAGE
    order = Order(Paper.DAY_SHEET, season.pk, club.pk, language, day=day.isoformat())
    return _enqueue(actor, order)


def papers_on_offer(season: Season, club: Club | None) -> dict[Paper, str]:
    """What `order_paper` makes here, each with the reason why it cannot be had yet, if any."""
    players = selection.players(season, club)
    offered = {}
    if club:
        has_codes = selection.approved(players).exists()
        offered[Paper.CODES] = "" if has_codes else _("No player has been approved yet.")
    else:
        offered[Paper.PUBLIC_TABLES] = offered[Paper.PRIVATE_TABLES] = ""
    has_levels = selection.level_awards(season, players).exists()
    offered[Paper.LEVELS] = "" if has_levels else _("Nobody has reached a level in this season.")
    placed: dict[Paper, models.QuerySet[Any]] = {
        Paper.PLACINGS: selection.placings(season, players)
    }
    if season.age_groups:
        placed[Paper.GROUP_PLACINGS] = selection.narrower_placings(players, of_counties=False)
    # A season that was closed before counties had places has none to certify.
    if not season.is_closed or FinalPlace.objects.filter(standing__season=season).exists():
        placed[Paper.COUNTY_PLACINGS] = selection.narrower_placings(players, of_counties=True)
    for paper, placings in placed.items():
        if not season.is_closed:
            offered[paper] = _("Placings are decided when the season closes.")
        elif placings.exists():
            offered[paper] = ""
        else:
            offered[paper] = _("Nobody here finished in one of the top places.")
    return offered | {Paper.LOG_SHEET: ""}


def recent_jobs(owner: User, season: Season, club: Club | None) -> models.QuerySet[Job]:
    return Job.objects.filter(
        kind=JOB_KIND,
        owner=owner,
        params__season_id=season.pk,
        params__club_id=club.pk if club else None,
    ).order_by("-pk")


def recent_jobs_by_post() -> models.QuerySet[Job]:
    """Any packer's, since one may finish what another began."""
    return Job.objects.filter(kind=JOB_KIND, params__by_post=True).order_by("-pk")


def require_job(actor: Actor, job: Job) -> None:
    """Having ordered it is not enough: a teacher may have left the club since."""
    order = Order.of(job)
    if order.by_post:
        access.require_packer(actor)
    else:
        _require_access(actor, order.club)


def collect(*, actor: Actor, job: Job) -> JobFile:
    """Hand over a finished PDF. Its booklets count as printed from now on."""
    require_job(actor, job)
    if reason := why_withheld(actor, job):
        raise Refusal(reason)
    imprints.mark_printed(Order.of(job).booklet_ids)
    return JobFile.objects.get(job=job)


def why_withheld(actor: Actor, job: Job) -> str:
    """Why a finished job's PDF can no longer be had, if so."""
    order = Order.of(job)
    file = JobFile.objects.filter(job=job).defer("content").first()
    if file is None:
        return _("This PDF is not here any more. Please make a new one.")
    if order.by_post and not are_to_post(order.booklet_ids):
        return _("A parcel has been posted or has changed since this PDF was made.")
    if not order.by_post and file.pupils.exclude(pk__in=access.pupils_of(actor)).exists():
        return _("A pupil in this PDF has left the club since. Please make a new one.")
    if order.paper == Paper.PUBLIC_TABLES and not all(map(visibility.is_public, file.pupils.all())):
        return _("A consent was withdrawn after this PDF was made. Please make a new one.")
    named = file.pupils.values_list("pk", flat=True)
    barred = Player.objects.filter(season=order.season_id, disqualification__isnull=False)
    if order.paper in (Paper.LEVELS, Paper.PLACINGS) and barred.filter(pupil__in=named).exists():
        return _("A pupil in this PDF has been disqualified since. Please make a new one.")
    if file.imprint and file.imprint != Subjects.of(order).imprint(named):
        return _(
            "A name, class, team, school or child's link has changed since this PDF was made. "
            "Please make a new one."
        )
    return ""


def _require_access(actor: Actor, club: Club | None) -> None:
    if club:
        access.require_club(actor, club)
    else:
        access.require_organiser(actor)


def _enqueue_in_parts(actor: Actor, order: Order, booklet_ids: list[int]) -> list[Job]:
    parts = list(chunks(booklet_ids, BOOKLETS_PER_FILE))
    return [
        _enqueue(actor, replace(order, booklet_ids=ids, part=part, parts=len(parts)))
        for part, ids in enumerate(parts, start=1)
    ]


def _enqueue(actor: Actor, order: Order) -> Job:
    return jobs.enqueue(JOB_KIND, asdict(order), owner=access.user_of(actor))

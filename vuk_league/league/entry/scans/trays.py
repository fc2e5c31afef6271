"""Whose scans they are. The desk's go into the booklets, and a club's into its batch."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from vuk_league.league import access
from vuk_league.league.access import Actor, Viewer
from vuk_league.league.entry import proposals, saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Booklet, Club, Opponent, ScannedPage, ScannedRow, Upload
from vuk_league.league.refusals import LineRefusals, Refusal


class Filling(NamedTuple):
    """A booklet as one tray has it."""

    lines: dict[int, Line]
    is_finished: bool


@dataclass(frozen=True)
class Tray:
    """The scans of the desk or of one club, in the hands of somebody who may work on them."""

    actor: Actor
    club: Club | None = None

    def __post_init__(self) -> None:
        if self.club:
            access.require_club(self.actor, self.club)
        else:
            access.require_typist(self.actor)

    @classmethod
    def of(cls, upload: Upload) -> "Tray":
        """For the worker, which acts for nobody but sees only what the upload's club may."""
        if not upload.at_desk and not upload.club:
            raise PermissionDenied
        return cls(access.SHELL, upload.club)

    @property
    def at_desk(self) -> bool:
        return self.club is None

    @property
    def viewer(self) -> Viewer:
        return self.club or access.for_typing(self.actor)

    def booklets(self) -> QuerySet[Booklet]:
        return access.booklets_of(self.viewer).select_related("player__pupil", "player__season")

    def uploads(self) -> QuerySet[Upload]:
        return Upload.objects.filter(at_desk=self.at_desk, club=self.club)

    def pages(self) -> QuerySet[ScannedPage]:
        return access.scanned_pages_of(self.viewer).filter(upload__in=self.uploads())

    def rows(self) -> QuerySet[ScannedRow]:
        """They follow the pupil to a new club, whoever uploaded them."""
        return access.scanned_rows_of(self.viewer).filter(at_desk=self.at_desk)

    def contents(self, booklet: Booklet) -> Filling:
        proposal = None if self.at_desk else proposals.proposal_of(booklet)
        lines = proposals.proposed_lines(proposal, saving.saved_lines(booklet))
        return Filling(lines, proposals.is_finished(booklet, proposal))

    def objections(
        self, booklet: Booklet, present: Mapping[int, Line], new: Collection[Line]
    ) -> list[tuple[int, Refusal]]:
        """The faults and warnings that typing the `new` lines would meet, by row number."""
        faults = []
        try:
            saving.check_lines(booklet, list(new))
        except LineRefusals as refusal:
            faults = refusal.faults
        lines = list({**present, **{line.number: line for line in new}}.values())
        return faults + saving.warnings_for(
            self.viewer, booklet, lines, passed=present.values(), as_printed=True
        )

    def save(self, booklet: Booklet, contents: Filling) -> None:
        """The caller has read the booklet under the same lock, and has shown the objections."""
        assert_locked()
        lines, finished = list(contents.lines.values()), contents.is_finished
        if self.at_desk:
            saving.save_booklet(
                actor=self.actor,
                booklet=booklet,
                version=booklet.version,
                lines=lines,
                finished=finished,
                pass_warnings=True,
            )
        else:
            proposals.propose_rows(
                actor=self.actor,
                booklet=booklet,
                version=proposals.version_of(booklet, proposals.proposal_of(booklet)),
                lines=lines,
                finished=finished,
                pass_warnings=True,
            )


def line_of(scan: ScannedRow) -> Line | None:
    """None unless every figure was read."""
    figures = [figure for seat in scan.against for figure in seat]
    if scan.played_on is None or scan.land is None or not figures or None in figures:
        return None
    opponents = tuple(Opponent(*seat) for seat in scan.against)
    return Line(scan.number, scan.played_on, scan.land, opponents, scan.conceded)

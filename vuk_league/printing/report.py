"""A season's report in words and charts. The desk's page and the PDF show the same parts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import CardKind
from vuk_league.league.report import Proportion, SeasonFigures, SeasonReport
from vuk_league.printing.charts import Compared, Comparison
from vuk_league.printing.layout import lay_out, one_at_a_time

_Reading = Callable[[SeasonFigures], int | None]


class Headline(NamedTuple):
    label: str
    this: int
    last: int | None
    change: str
    """Empty where the two cannot be compared."""


@dataclass(frozen=True)
class ReportParts:
    report: SeasonReport

    @property
    def is_empty(self) -> bool:
        this, last = self.report.this, self.report.last
        return not any(it and (it.entrants or it.games or it.cards_posted) for it in (this, last))

    @cached_property
    def headlines(self) -> list[Headline]:
        lines = [
            self._compared(_("Entrants"), lambda it: it.entrants),
            self._compared(_("Teams"), lambda it: it.teams),
            self._compared(_("Clubs"), lambda it: it.clubs),
            self._compared(_("Games"), lambda it: it.games),
            self._compared(_("Cards posted"), lambda it: it.cards_posted.total()),
        ]
        return [Headline(it.label, it.this or 0, it.last, self._change(it)) for it in lines]

    @cached_property
    def counties(self) -> Comparison:
        """The largest first. A county that had nobody in either season is left out."""
        names = COUNTIES | {"": _("County not known")}
        lines = [self._in_county(name, county) for county, name in names.items()]
        lines.sort(key=lambda line: (-(line.this or 0), -(line.last or 0)))
        shown = (line for line in lines if line.this or line.last)
        return self._comparison(_("Entrants by county"), _("County"), shown)

    @cached_property
    def grades(self) -> Comparison:
        grades = [grade for each in self._seasons for grade in each.by_grade]
        lines = map(self._in_grade, range(min([1, *grades]), max([8, *grades]) + 1))
        return self._comparison(_("Entrants by grade"), _("Grade"), lines)

    @cached_property
    def months(self) -> Comparison:
        ends = [each.month_of(day) for each in self._seasons for day in each.season.span]
        lines = map(self._in_month, range(min(ends), max(ends) + 1))
        return self._comparison(_("Games by month"), _("Month"), lines)

    @cached_property
    def shares(self) -> Comparison:
        lines = [
            self._share(_("Booklets returned"), lambda it: it.booklets_returned),
            self._share(_("Clubs that came back"), lambda it: it.clubs_back),
        ]
        return self._comparison(_("Booklets and clubs"), _("Share"), lines, is_percent=True)

    @cached_property
    def cards(self) -> Comparison:
        lines = [
            self._compared(_("Level cards posted"), lambda it: it.cards_posted[CardKind.LEVEL]),
            self._compared(_("Master cards posted"), lambda it: it.cards_posted[CardKind.MASTER]),
            self._compared(_("Still to be posted"), lambda it: it.cards_owed),
        ]
        return self._comparison(_("Cards posted"), _("Cards earned"), lines)

    @property
    def _seasons(self) -> list[SeasonFigures]:
        return [each for each in (self.report.this, self.report.last) if each]

    def _comparison(
        self, title: str, heading: str, lines: Iterable[Compared], *, is_percent: bool = False
    ) -> Comparison:
        return Comparison(title, heading, list(lines), bool(self.report.last), is_percent)

    def _compared(self, label: str, read: _Reading, short_label: str = "") -> Compared:
        last = self.report.last
        return Compared(label, read(self.report.this), read(last) if last else None, short_label)

    def _in_county(self, name: str, county: str) -> Compared:
        return self._compared(name, lambda it: it.by_county[county])

    def _in_grade(self, grade: int) -> Compared:
        label = _("Grade %(grade)s") % {"grade": grade}
        return self._compared(label, lambda it: it.by_grade[grade], str(grade))

    def _in_month(self, month: int) -> Compared:
        def games(figures: SeasonFigures) -> int | None:
            first, last = figures.season.span
            has_come = first <= self.report.made_on
            so_far = figures.month_of(min(last, self.report.made_on))
            is_played = has_come and figures.month_of(first) <= month <= so_far
            return figures.games_by_month[month] or (0 if is_played else None)

        day = date(self.report.this.season.first_year, month % 12 + 1, 1)
        return self._compared(date_format(day, "F"), games, date_format(day, "M").rstrip("."))

    def _share(self, label: str, read: Callable[[SeasonFigures], Proportion]) -> Compared:
        counts = (
            f"{each.season}: {_grouped(share.part)} / {_grouped(share.whole)}"
            for each in self._seasons
            if (share := read(each)).whole
        )
        return self._compared(label, lambda it: read(it).percent)._replace(
            detail=" · ".join(counts)
        )

    def _change(self, line: Compared) -> str:
        """A season that is not over would only seem to fall short of a whole one."""
        season = self.report.this.season
        is_over = season.is_closed or season.ends_on < self.report.made_on
        if not is_over or not line.last:
            return ""
        percent = round(100 * ((line.this or 0) - line.last) / line.last)
        return f"{percent:+}%".replace("-", "−") if percent else "0%"


def render_report(report: SeasonReport) -> bytes:
    """It is a few pages however large the league is, so it is made in the request."""
    title = f"{_('Season report')} · {report.this.season}"
    context = {"title": title, "report": report, "parts": ReportParts(report)}
    with one_at_a_time:
        pdf: bytes = lay_out("printing/paper/report.html", context).write_pdf(pdf_tags=True)
    return pdf


def _grouped(figure: int) -> str:
    return number_format(figure, force_grouping=True)

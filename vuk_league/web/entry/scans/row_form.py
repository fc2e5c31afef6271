"""A scanned row's figures, in the boxes of the paper."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from vuk_league.hungarian.dates import read_date
from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.league.entry.rows import MAX_WRITTEN_CODE, Line
from vuk_league.league.models import Opponent, ScannedRow
from vuk_league.league.refusals import refusing_unreadable
from vuk_league.results.games import MAX_PLAYERS
from vuk_league.scanning.layout import DUEL_ROWS
from vuk_league.web.refusals import refusal_on


class ScannedRowForm(forms.Form):
    """It offers what the booklet has in that row, or else what was read.

    The fields have the names that the reader gives its boxes.
    """

    def __init__(self, scan: ScannedRow, present: Line | None, data: QueryDict | None) -> None:
        self._scan, self._day = scan, (present or scan).played_on
        seats = present.opponents if present else scan.against
        self._places = range(max(1 if scan.number <= DUEL_ROWS else MAX_PLAYERS - 1, len(seats)))
        offered: dict[str, Any] = {
            "month": self._day and self._day.month,
            "day": self._day and self._day.day,
            "land": (present or scan).land,
            "conceded": (present or scan).conceded,
        }
        for place, seat in enumerate(seats):
            offered |= zip(_names(place), seat, strict=True)
        super().__init__(data, initial=offered, use_required_attribute=False)
        self._figure("month", _("Month"), 12)
        self._figure("day", _("Day"), 31)
        self._figure("land", _("Own land"), MAX_LAND)
        self._tick("conceded", _("The player gave up"))
        for code, land, conceded in map(_names, self._places):
            self._figure(code, _("Opponent's code"), MAX_WRITTEN_CODE, required=False)
            self._figure(land, _("Opponent's land"), MAX_LAND, required=False)
            self._tick(conceded, _("The opponent gave up"))
        for box in () if present else scan.marks:
            if field := self.fields.get(box.partition(".")[0]):
                field.widget.attrs["data-doubtful"] = True

    def _figure(self, name: str, label: str, most: int, *, required: bool = True) -> None:
        attrs = {"inputmode": "numeric", "autocomplete": "off", "aria-label": label}
        self.fields[name] = forms.IntegerField(
            label=label,
            min_value=0,
            max_value=most,
            required=required,
            widget=forms.TextInput(attrs),
        )

    def _tick(self, name: str, label: str) -> None:
        widget = forms.CheckboxInput({"aria-label": label})
        self.fields[name] = forms.BooleanField(label=label, required=False, widget=widget)

    def seats(self) -> Iterator[list[forms.BoundField]]:
        return ([self[name] for name in _names(place)] for place in self._places)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        data["opponents"] = []
        for code, land, conceded in map(_names, self._places):
            if None not in (data[code], data[land]):
                data["opponents"].append(Opponent(data[code], data[land], data[conceded]))
            elif data[code] is not None:
                self.add_error(land, _("Type the land; 0 if none was left."))
            elif data[land] is not None or data[conceded]:
                self.add_error(code, _("Type the opponent’s code."))
        if not data["opponents"] and not self.errors:
            self.add_error("code0", _("Type the opponent’s code."))
        with refusal_on(self), refusing_unreadable(field="day"):
            data["played_on"] = self._date(data["month"], data["day"])

    def _date(self, month: int, day: int) -> date:
        """The paper has no year, so it is the season's, unless somebody has typed another."""
        if self._day and (self._day.month, self._day.day) == (month, day):
            return self._day
        season = self._scan.booklet.player.season
        return read_date(f"{month:02}.{day:02}", within=season.span, day_first=False)

    def line(self) -> Line:
        data = self.cleaned_data
        figures = data["played_on"], data["land"], tuple(data["opponents"]), data["conceded"]
        return Line(self._scan.number, *figures)


def _names(place: int) -> tuple[str, str, str]:
    return f"code{place}", f"land{place}", f"conceded{place}"

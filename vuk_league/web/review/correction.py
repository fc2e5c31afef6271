"""The form that corrects a row which has no booklet, and so no grid."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Opponent, Row


class RowCorrectionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)
    played_on = forms.DateField(
        label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    land = forms.IntegerField(label=_("Own land"))
    conceded = forms.BooleanField(label=_("The player gave up"), required=False)

    def __init__(self, row: Row, data: QueryDict | None) -> None:
        initial: dict[str, Any] = {name: getattr(row, name) for name in self.base_fields}
        super().__init__(data, initial=initial)
        self.row = row
        for place, seat in enumerate(row.opponents):
            self.fields |= {
                f"code{place}": forms.IntegerField(label=_("Opponent's code"), initial=seat.code),
                f"land{place}": forms.IntegerField(label=_("Opponent's land"), initial=seat.land),
                f"conceded{place}": forms.BooleanField(
                    label=_("The opponent gave up"), initial=seat.conceded, required=False
                ),
            }

    def seats(self) -> Iterator[list[forms.BoundField]]:
        for place in range(len(self.row.opponents)):
            yield [self[f"{name}{place}"] for name in Opponent._fields]

    def line(self) -> Line:
        data = self.cleaned_data
        seats = tuple(Opponent(*(data[field.name] for field in seat)) for seat in self.seats())
        unchanged = {seat.code for seat in seats} == {seat.code for seat in self.row.opponents}
        return Line(
            self.row.number, data["played_on"], data["land"], seats, data["conceded"], unchanged
        )

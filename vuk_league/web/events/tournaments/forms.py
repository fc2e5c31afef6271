import re
from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from vuk_league.league.events import rounds, tournaments
from vuk_league.league.events.listings import NamedTable
from vuk_league.league.events.progress import Competitor, SeatedRound
from vuk_league.league.models import Event
from vuk_league.league.search import is_number
from vuk_league.results.games import MAX_PLAYERS, Seat
from vuk_league.web.events.forms import figure_fields

_CODE = re.compile(r"\d{3,4} \d{3}\b|[^\s,;]+")


class CodesField(forms.CharField):
    """Player codes, ticked or pasted from a list."""

    def clean(self, value: Any) -> list[int]:
        found = [word.replace(" ", "") for word in _CODE.findall(super().clean(value))]
        for word in found:
            if not is_number(word):
                raise forms.ValidationError(_("“%s” is not a player code.") % word[:20])
        return [int(word) for word in found]


class CodesInput(forms.Textarea):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return "\n".join(data.getlist(name))


class ParticipantsForm(forms.Form):
    players = CodesField(
        label=gettext_lazy("Player codes"),
        help_text=gettext_lazy("Type or paste them, with commas or one on each line."),
        required=False,
        widget=CodesInput({"rows": 4}),
    )


class TournamentForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Tournament's name"),
        help_text=gettext_lazy("It is printed on the certificates."),
        max_length=tournaments.MAX_NAME_LENGTH,
    )
    played_on = forms.DateField(
        label=gettext_lazy("Day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    planned_rounds = forms.IntegerField(
        label=gettext_lazy("Number of rounds"),
        help_text=gettext_lazy("For Swiss. Leave it empty to take the suggested number."),
        min_value=1,
        max_value=tournaments.MAX_ROUNDS,
        required=False,
    )
    round_minutes = forms.IntegerField(
        label=gettext_lazy("Minutes for a round"),
        min_value=1,
        max_value=tournaments.MAX_MINUTES,
        initial=Event.USUAL_MINUTES,
    )


class NewTournamentForm(TournamentForm, ParticipantsForm):
    format = forms.ChoiceField(
        label=gettext_lazy("Who plays whom"),
        choices=[
            (
                Event.Format.SWISS,
                gettext_lazy("Swiss: winners meet winners, and nobody drops out"),
            ),
            (Event.Format.ROUND_ROBIN, gettext_lazy("Round robin: everybody meets everybody")),
            (Event.Format.FREE, gettext_lazy("Free play: you seat each round by hand")),
        ],
        initial=Event.Format.SWISS,
        widget=forms.RadioSelect,
    )
    table_size = forms.TypedChoiceField(
        label=gettext_lazy("Players at a table"),
        choices=[(size, size) for size in range(2, MAX_PLAYERS + 1)],
        coerce=int,
    )


class FinalForm(forms.Form):
    finalists = forms.IntegerField(
        label=gettext_lazy("How many of the best?"),
        min_value=2,
        max_value=rounds.MAX_FINALISTS,
        initial=4,
    )
    one_table = forms.TypedChoiceField(
        label=gettext_lazy("How do they play?"),
        choices=[
            ("pairs", gettext_lazy("A knock-out in pairs")),
            ("table", gettext_lazy("One game at a final table, for up to six")),
        ],
        coerce=lambda choice: choice == "table",
        initial="pairs",
        widget=forms.RadioSelect,
    )


class TableResultForm(forms.Form):
    """Its fields go by the seats, so that a helper's page needs no player codes."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, table: NamedTable) -> None:
        super().__init__(data, initial={"version": table.version})
        self._table = table
        for n, seat in enumerate(table.seats):
            self.fields |= figure_fields(n, seat.who.name, required=True)
            self.initial.update({f"land_{n}": seat.land, f"conceded_{n}": seat.conceded})
        self.fields["land_0"].widget.attrs["autofocus"] = True

    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"land_{n}"], self[f"conceded_{n}"]) for n in range(len(self._table.seats))]

    def seats(self) -> list[Seat]:
        data = self.cleaned_data
        return [
            Seat(seat.who.code, data[f"land_{n}"], data[f"conceded_{n}"])
            for n, seat in enumerate(self._table.seats)
        ]


class HandSeatingForm(forms.Form):
    """A table's number, or a bye, for each player."""

    def __init__(
        self, data: QueryDict | None, players: Sequence[Competitor], seated: SeatedRound | None
    ) -> None:
        super().__init__(data)
        self._players = players
        tables, byes = (seated.tables, seated.byes) if seated else ([], [])
        self._order = {p: at for at, p in enumerate(seated.seating.players if seated else [])}
        at_table = {player: table for table in tables for player in table.players}
        table_word, bye_word = pgettext("furniture", "Table"), _("bye")
        for player in players:
            table = at_table.get(player.id)
            is_fixed = bool(table and table.is_played)
            self.fields[f"table_{player.code}"] = forms.IntegerField(
                min_value=1,
                max_value=tournaments.MAX_PARTICIPANTS,
                required=False,
                initial=table and table.number,
                disabled=is_fixed,
                widget=forms.NumberInput({"aria-label": f"{player.name}: {table_word}"}),
            )
            self.fields[f"bye_{player.code}"] = forms.BooleanField(
                required=False,
                initial=player.id in byes,
                disabled=is_fixed,
                widget=forms.CheckboxInput({"aria-label": f"{player.name}: {bye_word}"}),
            )

    def lines(self) -> Iterable[tuple[Competitor, forms.BoundField, forms.BoundField]]:
        return [(p, self[f"table_{p.code}"], self[f"bye_{p.code}"]) for p in self._players]

    def clean(self) -> dict[str, Any]:
        tables: dict[int, list[int]] = {}
        byes = []
        for player in sorted(self._players, key=lambda p: self._order.get(p.id, len(self._order))):
            number = self.cleaned_data.get(f"table_{player.code}")
            has_bye = self.cleaned_data.get(f"bye_{player.code}")
            if number and has_bye:
                self.add_error(f"table_{player.code}", _("Give a table or a bye, not both."))
            if number:
                tables.setdefault(number, []).append(player.code)
            elif has_bye:
                byes.append(player.code)
        for codes in tables.values():
            if not 2 <= len(codes) <= MAX_PLAYERS:
                for code in codes:
                    self.add_error(f"table_{code}", _("A table has 2 to %s players.") % MAX_PLAYERS)
        return {"tables": dict(sorted(tables.items())), "byes": byes}

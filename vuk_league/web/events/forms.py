"""A game's figures, as children type them, as a phone sends them and as a teacher corrects them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.hungarian.figures import MAX_LAND
from vuk_league.league.events.overview import RecordedGame
from vuk_league.league.models import Player
from vuk_league.results.games import MAX_PLAYERS, Seat, starting_land

TOTAL_LAND = {players: players * starting_land(players) for players in range(2, MAX_PLAYERS + 1)}
"""For the script that offers the last player's land."""
MAX_CODE = 10**9


def code_field(*, required: bool = True) -> forms.Field:
    return forms.IntegerField(min_value=1, max_value=MAX_CODE, required=required)


def figure_fields(n: int, label: str, *, required: bool = False) -> dict[str, forms.Field]:
    digits = forms.NumberInput({"inputmode": "numeric"})
    return {
        f"land_{n}": forms.IntegerField(
            label=label, min_value=0, max_value=MAX_LAND, required=required, widget=digits
        ),
        f"conceded_{n}": forms.BooleanField(label=_("conceded"), required=False),
    }


class DayForm(forms.Form):
    day = forms.DateField(
        label=gettext_lazy("Day"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )


class FiguresForm(forms.Form):
    """For children: how a game ended, before the site knows who played it."""

    def __init__(self, data: QueryDict | None, *, is_own: bool) -> None:
        super().__init__(data)
        own = [_("Your land, km²"), _("Opponent's land, km²")] if is_own else []
        for n in range(MAX_PLAYERS):
            label = own[n] if n < len(own) else _("Player %s") % (n + 1) + ", km²"
            self.fields |= figure_fields(n, label, required=n < 2)

    def seats(self) -> list[list[forms.BoundField]]:
        return [[self[f"land_{n}"], self[f"conceded_{n}"]] for n in range(MAX_PLAYERS)]

    def has_more_players(self) -> bool:
        return any(field.value() for seat in self.seats()[2:] for field in seat)

    def clean(self) -> dict[str, Any]:
        figures = []
        for n in range(MAX_PLAYERS):
            land, conceded = (self.cleaned_data.get(f"{name}_{n}") for name in ("land", "conceded"))
            if land is not None:
                figures.append((land, conceded))
            elif conceded and f"land_{n}" not in self.errors:
                self.add_error(f"land_{n}", _("This player's land is missing."))
        return {"figures": figures}


class SeatsForm(forms.Form):
    """Each seat has the fields `player_N`, `land_N` and `conceded_N`, and may be left empty."""

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        for n in range(MAX_PLAYERS):
            self.fields[f"player_{n}"] = self.player_field(n)
            self.fields |= figure_fields(n, _("Land, km²"))

    def player_field(self, n: int) -> forms.Field:
        return code_field(required=False)

    def clean(self) -> dict[str, Any]:
        data, seats = self.cleaned_data, []
        for n in range(MAX_PLAYERS):
            player, land = data.get(f"player_{n}"), data.get(f"land_{n}")
            if player and land is not None:
                seats.append(Seat(player, land, data[f"conceded_{n}"]))
            elif player and f"land_{n}" not in self.errors:
                self.add_error(f"land_{n}", _("This player's land is missing."))
        return {name: data[name] for name in self.base_fields if name in data} | {"seats": seats}

    @property
    def faults(self) -> str:
        """For a page that does not show the fields."""
        return " ".join(dict.fromkeys(str(e) for errors in self.errors.values() for e in errors))


class NewGameForm(SeatsForm, DayForm):
    key = forms.UUIDField()


class GameCorrectionForm(SeatsForm, DayForm):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, game: RecordedGame, roster: Sequence[Player]):
        self._names = {p.pupil.code: f"{p.pupil.name} ({p.class_label})" for p in roster}
        initial = {"version": game.table.version, "day": game.table.event.played_on}
        for n, (seat, pupil, name, _is_winner) in enumerate(game.seats):
            self._names.setdefault(pupil.code, name or str(pupil.code))
            told = {"player": pupil.code, "land": seat.land, "conceded": seat.conceded}
            initial |= {f"{field}_{n}": value for field, value in told.items()}
        super().__init__(data, initial=initial)

    def player_field(self, n: int) -> forms.Field:
        choices = [("", "–"), *self._names.items()]
        label = _("Player %s") % (n + 1)
        return forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False)

    def taken_seats(self) -> list[list[forms.BoundField]]:
        return [fields for fields in self._seats() if fields[0].value()]

    def spare_seats(self) -> list[list[forms.BoundField]]:
        return [fields for fields in self._seats() if not fields[0].value()]

    def _seats(self) -> Iterator[list[forms.BoundField]]:
        for n in range(MAX_PLAYERS):
            yield [self[f"{field}_{n}"] for field in ("player", "land", "conceded")]

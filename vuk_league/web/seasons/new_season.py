"""The form that opens a season."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.models import Season
from vuk_league.league.seasons import calendar
from vuk_league.league.seasons.age_groups import USUAL_GROUPS
from vuk_league.league.seasons.schemes import EXAMPLE_LOSSES, EXAMPLE_WINS, SCHEMES, Scheme
from vuk_league.results.scoring import Scoring
from vuk_league.web.filters import points

_AS_BEFORE = "as-before"


class NewSeasonForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("School year"),
        max_length=20,
        initial=calendar.next_season_name,
        help_text=gettext_lazy(
            "It runs from 1 September to 31 August. You can change that afterwards."
        ),
    )
    scheme = forms.ChoiceField(
        label=gettext_lazy("Which games count towards the rank?"),
        widget=forms.RadioSelect,
        required=False,
    )
    by_age = forms.BooleanField(
        label=gettext_lazy("Rank by age group too"),
        help_text=gettext_lazy(
            "Grades 1–2, 3–4, 5–6, 7–8, and 9 and up each get a podium of their own."
        ),
        required=False,
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        last = Season.objects.first()
        self._scoring = last.scoring if last else Scoring()
        self._offered = dict(SCHEMES)
        before = Scheme(last.best_games, last.daily_limit) if last else SCHEMES["best-20"]
        if before not in SCHEMES.values():
            self._offered = {_AS_BEFORE: before} | self._offered
        field: Any = self.fields["scheme"]
        field.choices = [(key, _name(key, scheme)) for key, scheme in self._offered.items()]
        field.initial = next(key for key, scheme in self._offered.items() if scheme == before)
        field.help_text = _(
            "Say that Anna plays %(wins)s games and wins them all, while Bence plays %(losses)s "
            "and loses them all. You can change the scheme afterwards."
        ) % {"wins": EXAMPLE_WINS, "losses": EXAMPLE_LOSSES}
        self.fields["by_age"].initial = last is None
        if last and last.age_groups:
            del self.fields["by_age"]

    def schemes(self) -> Iterator[tuple[BoundWidget, str, str]]:
        """Each choice, with what it means and how the example comes out."""
        for choice, scheme in zip(self["scheme"], self._offered.values(), strict=True):
            anna, bence = scheme.example(self._scoring)
            example = _("Points in the table: Anna %(anna)s, Bence %(bence)s.")
            yield choice, _about(scheme), example % {"anna": points(anna), "bence": points(bence)}

    def arguments(self) -> dict[str, Any]:
        """For `start_season`."""
        return {
            "name": self.cleaned_data["name"],
            "scheme": self._offered.get(self.cleaned_data["scheme"]),
            "age_groups": USUAL_GROUPS if self.cleaned_data.get("by_age") else None,
        }


def _name(key: str, scheme: Scheme) -> str:
    if key == _AS_BEFORE:
        return _("As in the last season")
    if scheme.best_games:
        return _("The best %(count)s games") % {"count": scheme.best_games}
    return _("Every game")


def _about(scheme: Scheme) -> str:
    if scheme.best_games:
        about = _("Each player's best %(count)s make the rank, and the rest earn cards only.")
        about %= {"count": scheme.best_games}
    else:
        about = _("Whoever plays most is likely to win.")
    if scheme.daily_limit:
        about += " " + _("Games that count in a day: %(count)s.") % {"count": scheme.daily_limit}
    return about

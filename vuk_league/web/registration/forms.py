"""The forms that change a team's line-up."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.db.models import Model
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from vuk_league.league.models import (
    LAST_TEAM_GRADE,
    TEAM_SIZE,
    Admission,
    Club,
    Player,
    Season,
    Team,
)
from vuk_league.league.registration import lineups, moving_up
from vuk_league.league.registration.lineup_changes import Crossing
from vuk_league.league.registration.recognition import Entrant, Known, renaming


def _day_field(label: Any, help_text: Any = "") -> forms.DateField:
    return forms.DateField(
        label=label,
        help_text=help_text,
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )


def _label(player: Player) -> str:
    return f"{player.pupil.private_name} ({player.class_label})"


class PlayersField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Model) -> str:
        assert isinstance(obj, Player)
        return _label(obj)


class LeavingDayForm(forms.Form):
    on = _day_field(
        _("First day out of the team"), _("Games before this day go on counting for the team.")
    )


class LineupChangeForm(forms.Form):
    """One day's change. A page has several, and only the one that was sent is bound."""

    keys = forms.MultipleChoiceField(
        label=_("Which of these?"), widget=forms.CheckboxSelectMultiple, required=False
    )
    on = _day_field(_("The right day"))

    def __init__(self, data: QueryDict, *, day: date, crossings: list[Crossing]) -> None:
        super().__init__(
            data if data.get("day") == day.isoformat() else None,
            auto_id=f"{day}-%s",
            initial={"on": day, "keys": [crossing.key for crossing in crossings]},
        )
        self.day, self.is_undoing = day, "undo" in self.data
        self.can_be_undone = not all(crossing.is_final for crossing in crossings)
        self.fields["on"].required = not self.is_undoing
        keys = self.fields["keys"]
        keys.choices = [(each.key, _told(each)) for each in crossings]  # type: ignore[attr-defined]
        keys.error_messages["invalid_choice"] = _(
            "The team has changed meanwhile, so nothing was done. Look at it again."
        )
        if len({crossing.joins for crossing in crossings}) == len(crossings):
            keys.widget = forms.MultipleHiddenInput()


def _told(crossing: Crossing) -> str:
    player = crossing.membership.player
    if crossing.joins:
        sentence = _("%s joined")
    elif crossing.is_final:
        sentence = _("%s left, and cannot return")
    elif player.admission == Admission.WITHDRAWN:
        sentence = _("%s left, and has withdrawn from the season")
    else:
        sentence = _("%s left")
    return sentence % lineups.name_in(crossing.membership.team, player)


class TeamNameForm(forms.Form):
    team = forms.CharField(label=_("Team's name"), help_text=_("Everybody can see a team's name."))


class NewTeamForm(TeamNameForm):
    def __init__(self, data: Any, *, club: Club, season: Season) -> None:
        super().__init__(data)
        self.fields["pupils"] = PlayersField(
            lineups.reserves(club, season).filter(memberships=None),
            label=_("Its four players"),
            to_field_name="public_id",
        )


class SubstitutionForm(forms.Form):
    leaving = forms.ChoiceField(
        label=_("Who leaves the team"),
        help_text=_("They become a reserve, and keep their booklet, points and cards."),
        required=False,
    )
    joining = forms.ChoiceField(label=_("Who joins it"), required=False)
    name = forms.CharField(label=_("The new pupil's name"), required=False)
    class_label = forms.CharField(label=_("Their class this season"), required=False)
    answer = forms.CharField(label=_("Who is this?"), required=False, widget=forms.HiddenInput)
    on = _day_field(
        _("First day in the team"),
        _("Earlier games count for the team if the pupil who leaves played them."),
    )

    def __init__(self, data: Any, *, team: Team) -> None:
        super().__init__(data, initial={"on": lineups.nearest_day(team.season)})
        members = list(lineups.members(team))
        reserves = list(lineups.reserves(team.club, team.season))
        earlier = list(
            moving_up.candidates(team.club, team.season)
            .filter(grade__lte=LAST_TEAM_GRADE)
            .select_related("pupil")
            .order_by("pupil__sort_key")
        )
        self._team = team
        self._players = {p.public_id: p for p in (*members, *reserves, *earlier)}
        is_short = len(members) < TEAM_SIZE
        nobody = _("Nobody: fill the vacant place") if is_short else _("Choose a player")
        own = [player for player in members if player.pupil.club_id == team.club_id]
        self.fields["leaving"].choices = [  # type: ignore[attr-defined]
            ("", nobody),
            *_choices(own),
            *((p.public_id, lineups.name_in(team, p)) for p in members if p not in own),
        ]
        groups = {_("The club's reserves"): reserves, _("From last season"): earlier}
        self.fields["joining"].choices = [  # type: ignore[attr-defined]
            ("", _("A new pupil")),
            *((title, _choices(players)) for title, players in groups.items() if players),
        ]
        self.fields["joining"].widget.attrs["data-registered"] = " ".join(
            reserve.public_id for reserve in reserves
        )
        if team.admission != Admission.APPROVED:
            del self.fields["on"]

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Shows the answers to choose from, if it is unclear who the new pupil is."""
        try:
            yield
        except lineups.SameChildQuestion as question:
            found = question.recognition
            entrant = Entrant(self.cleaned_data["name"], "")
            choices = [(known.answer, _offer(known, entrant)) for known in found.candidates]
            choices.append((found.answer_for_new, str(_("Another child"))))
            self.fields["answer"].widget = forms.RadioSelect(choices=choices)
            raise

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = self._players.get(data["joining"])
        joining: Player | Entrant
        if chosen is None:
            joining = Entrant(data["name"], data["class_label"], answer=data["answer"])
        elif chosen.season_id == self._team.season_id:
            joining = chosen
        else:
            joining = Entrant.of(chosen.pupil, data["class_label"])
        return {
            "leaving": self._players.get(data["leaving"]),
            "joining": joining,
            "on": data.get("on", self._team.season.starts_on),
        }


def _offer(known: Known, entrant: Entrant) -> str:
    label = f"{_label(known.player)}, {known.player.season}" if known.player else known.pupil.name
    notice = "" if known.is_registered else renaming(known.pupil, entrant)
    return f"{label}. {notice}" if notice else label


def _choices(players: list[Player]) -> list[tuple[str, str]]:
    return [(player.public_id, _label(player)) for player in players]

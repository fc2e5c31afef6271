"""The forms for sanctions, and for questions to clubs. The use cases judge their texts."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.figures import read_code
from vuk_league.league.models import Player, Row, Team
from vuk_league.league.models.sanctions import MAX_MESSAGE_LENGTH, MAX_REASON_LENGTH
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.league.registration import lineups
from vuk_league.league.review import disqualifying, trail, voiding


def _text(label: Any, limit: int, rows: int, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "maxlength": limit})
    return forms.CharField(label=label, help_text=help_text, widget=widget)


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class RowFilter(forms.Form):
    selection = forms.TypedChoiceField(
        label=_("Which rows"),
        required=False,
        empty_value="all",
        choices={name: label for name, (label, _filter) in trail.SELECTIONS.items()},
    )
    first_day = _day(_("From this day"))
    last_day = _day(_("Up to this day"))
    opponent = forms.CharField(
        label=_("Opponent's code"),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "size": 8}),
    )

    def clean_opponent(self) -> int | None:
        text = self.cleaned_data["opponent"]
        try:
            with refusing_unreadable():
                return read_code(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class VoidingForm(forms.Form):
    reason = _text(_("Reason"), MAX_REASON_LENGTH, 2, _("It is shown at the desk only."))

    def __init__(self, *args: Any, offered: Sequence[Row]) -> None:
        super().__init__(*args)
        self._offered = {row.public_id: row for row in offered}
        self.fields["rows"] = forms.MultipleChoiceField(
            required=False,
            choices=[(key, key) for key in self._offered],
            error_messages={"invalid_choice": voiding.rows_have_changed().message},
        )

    def clean_rows(self) -> list[Row]:
        return [self._offered[key] for key in dict.fromkeys(self.cleaned_data["rows"])]


class _MembersField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Player) -> str:
        return obj.pupil.private_name


class DisqualificationForm(forms.Form):
    reason = _text(
        _("Reason"),
        MAX_REASON_LENGTH,
        3,
        _("The club's teachers read it. It is never public, and never in a mail."),
    )

    def __init__(self, *args: Any, entry: Player | Team) -> None:
        super().__init__(*args)
        if isinstance(entry, Team):
            self.fields["members"] = _MembersField(
                disqualifying.members_to_judge(entry),
                label=_("Disqualify these members with it"),
                help_text=_("Untick whoever had no part in it. They keep their games and cards."),
                initial=lineups.members(entry),
                required=False,
                to_field_name="public_id",
            )


class QuestionForm(forms.Form):
    question = _text(_("Your question"), MAX_MESSAGE_LENGTH, 6)


class AnswerForm(forms.Form):
    answer = _text(_("Your answer"), MAX_MESSAGE_LENGTH, 6)

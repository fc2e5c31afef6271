from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models import Letter, Season
from vuk_league.league.news import wording
from vuk_league.web.refusals import refusal_on


class WritingForm(forms.Form):
    """It can ask about pupils' names, and outlive a change that was made in another tab."""

    version = forms.CharField(required=False, widget=forms.HiddenInput)
    names_seen = forms.CharField(required=False)
    question: wording.NamesPupils | None = None

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data.copy() if data else None, label_suffix="", **options)

    @contextmanager
    def saving(self) -> Iterator[None]:
        with refusal_on(self):
            try:
                yield
            except wording.NamesPupils as question:
                self.question = question
            except wording.ChangedMeanwhile as change:
                self.data["version"] = change.version  # type: ignore[index]
                raise


class PostForm(WritingForm):
    title = forms.CharField(label=_("Title"), max_length=wording.MAX_HEADING_LENGTH)
    text = forms.CharField(label=_("Text"), widget=forms.Textarea(attrs={"rows": 14}))


class LetterForm(WritingForm):
    group = forms.ChoiceField(
        label=_("Who gets it"), choices=Letter.Group, widget=forms.RadioSelect
    )
    season = forms.ModelChoiceField(
        Season.objects.all(), label=_("Season"), to_field_name="slug", empty_label=None
    )
    county = forms.ChoiceField(
        label=_("County"), choices={"": _("Every county")} | COUNTIES, required=False
    )
    clubs_only = forms.BooleanField(
        label=_("Leave out the parents and pupils who enter alone"), required=False
    )
    subject = forms.CharField(label=_("Subject"), max_length=wording.MAX_HEADING_LENGTH)
    text = forms.CharField(
        label=_("Text"),
        help_text=_("Plain text, up to 20,000 characters. Greet and sign it yourself."),
        widget=forms.Textarea(attrs={"rows": 12}),
    )

    def __init__(self, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["season"].required = Season.objects.exists()

"""The three questions, and the small forms of the page that follows them."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from vuk_league.league.alone import entering
from vuk_league.league.models import Season, User
from vuk_league.league.registration.recognition import Entrant
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.schools.choice import SchoolChoiceForm


class GoingOnForm(SchoolChoiceForm):
    """For a pupil whom the league knows: only whose account this is, and the school."""

    who = forms.ChoiceField(
        label=_("You are"),
        choices={
            User.EntersAs.PARENT: _("the player's parent or guardian"),
            User.EntersAs.PUPIL: _("the player"),
        },
        widget=forms.RadioSelect,
    )

    def __init__(self, request: SignedInRequest, **initial: Any) -> None:
        """The school search's button only shows the form again, with what was typed."""
        is_sent = request.method == "POST" and "find" not in request.POST
        initial = {"who": request.user.enters_as} | initial | request.POST.dict()
        super().__init__(request.POST if is_sent else None, initial=initial)
        if not entering.may_say_who(request.user):
            del self.fields["who"]

    @property
    def is_self(self) -> bool:
        return self.cleaned_data.get("who") == User.EntersAs.PUPIL


class ThreeQuestionsForm(GoingOnForm):
    name = forms.CharField(
        label=_("The player's full name"),
        help_text=_("It is public only with a guardian's consent."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
    )
    class_label = forms.CharField(
        label=_("Class"), widget=forms.TextInput({"placeholder": "8.b", "autocomplete": "off"})
    )
    answer = forms.CharField(required=False)

    def offer(self, seasons: list[Season]) -> None:
        """The season is sent even if there is only one, so a stale tab cannot enter another."""
        self.fields["season"] = forms.ModelChoiceField(
            Season.objects.all(),
            to_field_name="slug",
            label=_("Season"),
            initial=seasons[0].slug,
            widget=forms.RadioSelect if len(seasons) > 1 else forms.HiddenInput,
        )
        self.fields["season"].widget.choices = [(each.slug, each.name) for each in seasons]

    def entrant(self) -> Entrant:
        data = self.cleaned_data
        return Entrant(data["name"], data["class_label"], answer=data["answer"])


class HomeAddressForm(forms.Form):
    recipient = forms.CharField(
        label=_("Addressee"), widget=forms.TextInput({"autocomplete": "name"})
    )
    address = forms.CharField(
        label=_("Postal address"),
        widget=forms.Textarea({"rows": 2, "autocomplete": "street-address"}),
        help_text=_("Postcode, town, street and number. Only the organisers see it."),
    )


class GuardianAddressForm(forms.Form):
    email = forms.EmailField(
        label=_("Your guardian's e-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "off"}),
    )


class GuardianConsentForm(forms.Form):
    guardian = forms.CharField(
        label=_("Your name"), widget=forms.TextInput({"autocomplete": "name"})
    )
    is_guardian = forms.BooleanField(label=_("I am this child's parent or legal guardian"))


def sent(request: SignedInRequest, button: str) -> QueryDict | None:
    return request.POST if button in request.POST else None

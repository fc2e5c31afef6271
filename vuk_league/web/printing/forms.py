from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext, gettext_lazy, pgettext, pgettext_lazy

from vuk_league.league.models import Booklet, Player, Team
from vuk_league.printing.orders import PAPER_LANGUAGE, Paper


def _either(label: Any, yes: Any, no: Any, *, initial: bool) -> forms.TypedChoiceField:
    choices = [("yes", yes), ("no", no)]
    return forms.TypedChoiceField(
        label=label,
        choices=choices if initial else choices[::-1],
        initial="yes" if initial else "no",
        coerce=lambda choice: choice == "yes",
        widget=forms.RadioSelect,
    )


def _described(booklet: Booklet) -> str:
    player = booklet.player
    return f"{player.pupil.private_name} ({player.class_label}, {player.pupil.code})"


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Language on paper"), choices=settings.LANGUAGES, initial=PAPER_LANGUAGE
    )


class PaperForm(LanguageForm):
    prefix = "other"

    paper = forms.TypedChoiceField(choices=Paper.choices, coerce=Paper)


class LayoutForm(LanguageForm):
    folded = _either(
        pgettext_lazy("paper", "Layout"),
        gettext_lazy("A4 sheets to fold: for a school printer"),
        gettext_lazy("A5 pages in reading order: for a screen or a print shop"),
        initial=True,
    )
    plain_from_grade_7 = forms.BooleanField(
        label=gettext_lazy("A plainer design from grade 7"),
        help_text=gettext_lazy("The same pages, without the animals and the paws to colour in."),
        initial=True,
        required=False,
    )


class BookletsForm(LayoutForm):
    prefix = "booklets"
    field_order = ["only", "only_unprinted", "folded", "plain_from_grade_7"]

    only_unprinted = forms.BooleanField(
        label=gettext_lazy("Only those not printed yet"),
        help_text=gettext_lazy(
            "A booklet counts as printed once its PDF has been downloaded, and until its name, "
            "class, team, school or link changes."
        ),
        required=False,
    )


class ClubBookletsForm(BookletsForm):
    only = forms.ChoiceField(label=gettext_lazy("Whose booklets?"), required=False)

    def __init__(
        self, data: Any, *, teams: Sequence[Team], booklets: Sequence[Booklet], **options: Any
    ) -> None:
        super().__init__(data, **options)
        entrants: list[Team | Player] = [*teams, *(booklet.player for booklet in booklets)]
        self.entrants = {entrant.public_id: entrant for entrant in entrants}
        groups = {
            pgettext("whose booklets", "One team"): [(t.public_id, t.name) for t in teams],
            pgettext("whose booklets", "One player"): [
                (booklet.player.public_id, _described(booklet)) for booklet in booklets
            ],
        }
        self.fields["only"].choices = [  # type: ignore[attr-defined]
            ("", gettext("The whole club")),
            *((label, choices) for label, choices in groups.items() if choices),
        ]

    def clean_only(self) -> Team | Player | None:
        return self.entrants.get(self.cleaned_data["only"])


class NextBookletsForm(LayoutForm):
    prefix = "next"
    field_order = ["players", "last_is_lost", "folded", "plain_from_grade_7"]

    players = forms.MultipleChoiceField(
        label=gettext_lazy("Who needs a new booklet?"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    last_is_lost = _either(
        gettext_lazy("What happened to the last one?"),
        gettext_lazy("It is lost: make a replacement"),
        gettext_lazy("It is full or has been sent back: make a follow-up"),
        initial=False,
    )

    def __init__(self, data: Any, *, booklets: Sequence[Booklet], **options: Any) -> None:
        super().__init__(data, **options)
        self.booklets = booklets
        self.fields["players"].choices = [  # type: ignore[attr-defined]
            (booklet.serial, f"{_described(booklet)} · {booklet}: {booklet.get_state_display()}")
            for booklet in booklets
        ]
        self.fields["players"].error_messages["invalid_choice"] = gettext(
            "Booklet %(value)s has been followed by a new one already. Please check the list."
        )

    def clean(self) -> dict[str, Any]:
        serials = self.cleaned_data.pop("players", [])
        chosen = [booklet for booklet in self.booklets if str(booklet.serial) in serials]
        return self.cleaned_data | {"booklets": chosen}

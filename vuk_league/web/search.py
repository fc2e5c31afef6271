"""The search box of the desk's lists."""

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.text import words

_MAX_WORDS = 12


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput)

    @property
    def text(self) -> str:
        return str(self.data.get("q", "")).strip()


def matching(text: str, *folded_columns: str, code_column: str = "") -> Q:
    """Every word is in one of the columns, or is the player code."""
    condition = Q()
    for word in words(text)[:_MAX_WORDS]:
        places = [(f"{column}__contains", word) for column in folded_columns]
        if code_column and word.isdecimal() and len(word) < 10:
            places.append((code_column, word))
        condition &= Q(*places, _connector=Q.OR)
    return condition

"""The search box of the desk's lists."""

from django import forms
from django.utils.translation import gettext_lazy as _


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput)

    @property
    def text(self) -> str:
        return str(self.data.get("q", "")).strip()

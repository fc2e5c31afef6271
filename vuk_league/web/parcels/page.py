"""What the pages about parcels share.

A parcel's checkbox holds the ids of the cards shown in it, and those are what gets marked.
"""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from vuk_league.hungarian.text import words
from vuk_league.league.models import Award, BookletParcel, Parcel
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.parcels import contents, holding
from vuk_league.league.standings import screening
from vuk_league.web.converters import PublicId
from vuk_league.web.guards import SignedInRequest

PARCELS_A_PAGE = 50
MAX_WARNINGS = 100


class OnceField(forms.RegexField):
    """Tells a form that comes twice from two forms that say the same."""

    SENT_BEFORE = gettext_lazy("This form has been sent before, so nothing was done a second time.")
    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(rf"^{PublicId.regex}\Z", initial=new_public_id)


def render_tab(request: SignedInRequest, tab: str, context: dict[str, Any]) -> HttpResponse:
    top = {
        "season": request.season,
        "tab": tab,
        "to_pack": contents.clubs_with(Award.objects.to_pack()).count(),
        "booklet_parcels": BookletParcel.objects.waiting().count(),
        "has_booklet_parcels": BookletParcel.objects.exists(),
        "to_post": holding.parcels_to_post().count(),
        "to_set_aside": first_few(holding.to_set_aside()),
        "to_unpack": first_few(Award.objects.to_unpack()),
        "to_repack": first_few(Award.objects.to_repack()),
        "to_readdress": Parcel.objects.to_readdress().select_related("club")[:MAX_WARNINGS],
    }
    return render(request, f"parcels/{tab}.html", context | top)


def first_few(awards: AwardQuerySet) -> list[Award]:
    """The rest come up once these have been dealt with."""
    return list(contents.whole(awards)[:MAX_WARNINGS])


def named_parcel(request: SignedInRequest) -> Parcel:
    return get_object_or_404(Parcel, public_id=request.POST.get("parcel", ""))


def ticked_ids(request: SignedInRequest) -> set[str]:
    return {each for parcel in request.POST.getlist("awards") for each in words(parcel)}


def ticked_awards(request: SignedInRequest) -> list[Award]:
    """What screening finds here stays found, even if the step that follows is refused."""
    awards = contents.find_awards(ticked_ids(request))
    if screening.catch_up({award.pupil_id for award in awards}):
        return contents.find_awards(ticked_ids(request))
    return awards


def report(request: SignedInRequest, count: int, done: str, *, explained: int = 0) -> None:
    """`explained` cards were left too, and the page has said why."""
    passed_over = len(ticked_ids(request)) - count - explained
    if count:
        messages.success(request, done % count)
    if passed_over > 0:
        text = ngettext(
            "%s card had been dealt with meanwhile, and was left as it is.",
            "%s cards had been dealt with meanwhile, and were left as they are.",
            passed_over,
        )
        messages.warning(request, text % passed_over)
    elif not count and not explained:
        messages.warning(request, _("Tick at least one parcel first."))

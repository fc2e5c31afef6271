"""What a guardian may ask for: a copy of the child's data, or its erasure."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from vuk_league.league.models import Club, Team
from vuk_league.league.privacy import erasure, export
from vuk_league.web.clubs.lookups import club_url, pupil_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message


class ErasureForm(forms.Form):
    is_sure = forms.BooleanField(label=gettext_lazy("I understand that this cannot be undone"))


@club_page
def download(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    child = pupil_of(club, pupil)
    with refusal_as_message(request):
        data = export.pupil_data(actor=request.user, pupil=child)
        response = JsonResponse(data, json_dumps_params={"ensure_ascii": False, "indent": 2})
        disposition = content_disposition_header(True, f"vuk-{child.code}.json")
        response["Content-Disposition"] = str(disposition)
        return response
    return redirect(club_url(request, "pupil", pupil))


@club_page
def erase(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    child = pupil_of(club, pupil)
    if child.erased_at:
        return redirect(club_url(request, "pupil", pupil))
    form = ErasureForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        erasure.erase_pupils(actor=request.user, pupils=[child])
        messages.success(request, _("The pupil's name is gone from the league."))
        return redirect(club_url(request, "consent"))
    context = {
        "club": club,
        "pupil": child,
        "form": form,
        "cards_owed": child.awards.owed().count(),
        "teams": Team.objects.filter(club=club, memberships__player__pupil=child).distinct(),
    }
    return render(request, "privacy/erase.html", context)

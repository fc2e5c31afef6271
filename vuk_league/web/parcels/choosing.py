"""The page on which a child chooses her prize card, or her teacher does for her."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from vuk_league.league.access import Actor, Child
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.models import Club, PrizeCard, Pupil
from vuk_league.league.parcels import choosing
from vuk_league.league.refusals import Refusal
from vuk_league.web.clubs.lookups import club_url, pupil_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message


@club_page
def for_pupil(request: SignedInRequest, club: Club, pupil: str, award: str) -> HttpResponse:
    back = club_url(request, "pupil", pupil)
    return choose(request, actor=request.user, pupil=pupil_of(club, pupil), award=award, back=back)


def choose(
    request: HttpRequest, *, actor: Actor | Child, pupil: Pupil, award: str, back: str
) -> HttpResponse:
    try:
        found = choosing.award_of(pupil, award)
        options = choosing.options(found)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    if request.method == "POST":
        offered = {option.card.public_id: option.card for option in options}
        card = offered.get(request.POST.get("card", ""), PrizeCard())
        with refusal_as_message(request):
            choosing.choose_card(actor=actor, award=found, card=card)
            messages.success(request, _("“%s” is chosen.") % card)
            return redirect(back)
        return redirect(request.get_full_path())
    context = {
        "pupil": pupil,
        "award": found,
        "options": options,
        "catalogue": current_catalogue(),
        "is_child": isinstance(actor, Child),
        "back": back,
    }
    return render(request, "parcels/choose.html", context)

"""Consent and erasure for those who enter alone, and the page that a guardian's link opens."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from vuk_league.league import links
from vuk_league.league.models import Transfer, User
from vuk_league.league.privacy import consent, erasure, guardians, homes
from vuk_league.league.pupils import corrections, transfers
from vuk_league.league.refusals import Refusal
from vuk_league.web.alone.forms import GuardianAddressForm, GuardianConsentForm
from vuk_league.web.alone.lookups import go_home, own_pupil
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.privacy.rights import ErasureForm
from vuk_league.web.refusals import refusal_as_message, refusal_on


@signed_in_page
@require_POST
def change_consent(request: SignedInRequest, pupil: str) -> HttpResponse:
    actor, child = request.user, own_pupil(request, pupil)
    with refusal_as_message(request):
        if "withdraw" in request.POST:
            consent.withdraw_consent(actor=actor, pupils=[child])
            messages.success(request, _("Consent is withdrawn. The public sees only the alias."))
        elif "record" in request.POST:
            consent.record_consent(actor=actor, pupils=[child])
            messages.success(request, _("Thank you. Your consent is on record."))
        elif "ask" in request.POST:
            form = GuardianAddressForm(request.POST)
            if not form.is_valid():
                raise Refusal(str(form.errors["email"][0]))
            guardians.ask_guardian(actor=actor, pupil=child, **form.cleaned_data)
            messages.success(request, _("We have sent a link to %(email)s.") % form.cleaned_data)
    return go_home()


@never_cache
def guardian(request: HttpRequest, token: str) -> HttpResponse:
    link = guardians.find_link(token)
    if link is None:
        return render(request, "alone/guardian.html", status=404)
    if "refuse" in request.POST:
        with refusal_as_message(request):
            guardians.refuse_consent(token=token)
            messages.success(request, _("Thank you. The public sees only your child's alias."))
        return redirect(request.path if link.guardian else "public:home")
    form = GuardianConsentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            signed_in = request.user if isinstance(request.user, User) else None
            name = form.cleaned_data["guardian"]
            guardians.give_consent(token=token, guardian=name, signed_in=signed_in)
            messages.success(request, _("Thank you. Your consent is on record."))
            return redirect(request.path)
    return render(request, "alone/guardian.html", {"pupil": link.pupil, "form": form})


@signed_in_page
@require_POST
def renew_link(request: SignedInRequest, pupil: str) -> HttpResponse:
    with refusal_as_message(request):
        corrections.renew_link(actor=request.user, pupil=own_pupil(request, pupil))
        messages.success(request, _("The old link no longer works. Print the booklet again."))
    return go_home()


@signed_in_page
def hand_over(request: SignedInRequest, pupil: str) -> HttpResponse:
    """The way into a club that is not listed."""
    child = own_pupil(request, pupil)
    if request.method == "POST":
        with refusal_as_message(request):
            if "revoke" in request.POST:
                transfers.revoke_offer(actor=request.user, pupil=child)
                messages.success(request, _("The link no longer works."))
            else:
                transfers.offer_pupil(actor=request.user, pupil=child)
        return redirect(request.path)
    offer = Transfer.objects.open().filter(pupil=child).first()
    link = offer and links.absolute(reverse("club:receive_pupil", args=[offer.token]))
    return render(request, "alone/hand_over.html", {"pupil": child, "offer": offer, "link": link})


@signed_in_page
def erase(request: SignedInRequest, pupil: str) -> HttpResponse:
    child = own_pupil(request, pupil)
    form = ErasureForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        erasure.erase_pupils(actor=request.user, pupils=[child])
        if request.user.is_pupil:
            auth.logout(request)
        messages.success(request, _("The player's name is gone from the league."))
        return go_home() if request.user.is_authenticated else redirect("public:home")
    context = {"pupil": child, "form": form, "cards_owed": child.awards.owed().count()}
    return render(request, "alone/erase.html", context)


@signed_in_page
@require_POST
def close_account(request: SignedInRequest) -> HttpResponse:
    with refusal_as_message(request):
        homes.close_account(actor=request.user)
        auth.logout(request)
        messages.success(request, _("The account is deleted."))
        return redirect("public:home")
    return go_home()

"""The page on which an organiser tries the mail."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render

from vuk_league.league import letterhead
from vuk_league.league.models import League
from vuk_league.league.upkeep import trial_mail, troubles
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message


@organiser_page
def trial(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            trial_mail.send_trial(actor=request.user)
        return redirect("desk:mail")
    context = {
        "job": trial_mail.trials_of(request.user).first(),
        "sender": "{} <{}>".format(*letterhead.sender(League.get())),
        "server": settings.EMAIL_HOST,
        "troubles": list(troubles.mail_troubles()),
    }
    return render(request, "upkeep/mail.html", context)

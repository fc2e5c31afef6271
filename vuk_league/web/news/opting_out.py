"""Saying no to letters, and yes again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from vuk_league.league.models import Mailbox
from vuk_league.league.news import mailboxes
from vuk_league.web.guards import SignedInRequest, signed_in_page


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def by_link(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie, and must not be redirected (RFC 8058).

    Mail filters open every link, so a GET only asks.
    """
    mailbox = Mailbox.objects.filter(token=token).first()
    if mailbox is None:
        return render(request, "news/opting_out.html", status=404)
    if request.method == "POST":
        mailboxes.choose_letters(email=mailbox.email, wanted="wanted" in request.POST)
    return render(request, "news/opting_out.html", {"email": mailbox.email})


@signed_in_page
@require_POST
def in_account(request: SignedInRequest) -> HttpResponse:
    wanted = "wanted" in request.POST
    mailboxes.choose_letters(email=request.user.email, wanted=wanted)
    done = _("You get the letters by mail.") if wanted else _("You get no more letters by mail.")
    messages.success(request, done)
    return redirect("profile")

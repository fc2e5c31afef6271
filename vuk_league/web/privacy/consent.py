"""A club's record of consent, and the form that guardians sign."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import clean
from vuk_league.league import links
from vuk_league.league.models import Club, League, Pupil
from vuk_league.league.privacy import consent
from vuk_league.web.clubs.lookups import club_url, pupil_of
from vuk_league.web.guards import SignedInRequest, club_page

PUPILS_A_PAGE = 100


@club_page
def of_club(request: SignedInRequest, club: Club) -> HttpResponse:
    if request.method == "POST":
        _change(request, list(_ticked(request, club, request.POST)))
        return redirect(request.get_full_path())
    query = request.GET.get("q", "")[:120]
    everybody = consent.pupils(club, request.season)
    context = {
        "club": club,
        "query": query,
        "total": everybody.count(),
        "without": everybody.filter(consented_at=None).count(),
        "page": Paginator(consent.pupils(club, request.season, query), PUPILS_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "privacy/club.html", context)


@club_page
@require_POST
def of_pupil(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    _change(request, [pupil_of(club, pupil)])
    return redirect(club_url(request, "pupil", pupil))


@club_page
def forms(request: SignedInRequest, club: Club) -> HttpResponse:
    """A sheet for each pupil named, or else for each without consent; or a blank one."""
    if "pupil" in request.GET:
        pupils = _ticked(request, club, request.GET)
    else:
        pupils = consent.pupils(club, request.season).filter(consented_at=None)
    page = Paginator(pupils, PUPILS_A_PAGE).get_page(request.GET.get("page"))
    language = request.GET.get("language")
    named: list[Pupil | None] = [] if "blank" in request.GET else list(page)
    context = {
        "club": club,
        "page": page,
        "sheets": named or [None],
        "paper_language": language if language in dict(settings.LANGUAGES) else "hu",
        "league": League.get(),
        "notice_url": links.absolute(reverse("public:privacy")),
    }
    return render(request, "privacy/forms.html", context)


def _ticked(request: SignedInRequest, club: Club, data: QueryDict) -> QuerySet[Pupil]:
    return consent.pupils(club, request.season).filter(
        public_id__in=map(clean, data.getlist("pupil"))
    )


def _change(request: SignedInRequest, pupils: list[Pupil]) -> None:
    if not pupils:
        messages.error(request, _("Tick at least one pupil first."))
        return
    if "withdraw" in request.POST:
        count = consent.withdraw_consent(actor=request.user, pupils=pupils)
        message = ngettext(
            "Consent is withdrawn for %(count)s pupil.",
            "Consent is withdrawn for %(count)s pupils.",
            count,
        )
    elif "record" in request.POST:
        count = consent.record_consent(actor=request.user, pupils=pupils)
        message = ngettext(
            "Consent is recorded for %(count)s pupil.",
            "Consent is recorded for %(count)s pupils.",
            count,
        )
    else:
        return
    messages.success(request, message % {"count": count})

"""The organiser's list of registrations, club by club."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from vuk_league.hungarian.text import clean
from vuk_league.league import mail
from vuk_league.league.models import Admission, Club, Player, Season, Team
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import applications, approval, waiting
from vuk_league.web.guards import SignedInRequest, organiser_page

CLUBS_A_PAGE = 20


@organiser_page
def approvals(request: SignedInRequest, season: Season) -> HttpResponse:
    ticked = {kind: set(map(clean, request.POST.getlist(kind))) for kind in ("team", "player")}
    refusal = None
    reason = request.POST.get("reason", "")
    is_sure = "refuse" in request.POST or request.POST.get("approve") == "anyway"
    is_undecided = bool(clean(reason)) and any(ticked.values()) and not is_sure
    if request.method == "POST" and not is_undecided:
        try:
            _decide(request, season, ticked)
            return redirect(request.get_full_path())
        except Refusal as error:
            refusal = error
    tabs = {
        Admission.PENDING: _("To decide"),
        Admission.APPROVED: _("Approved"),
        Admission.REFUSED: _("Refused"),
    }
    shown = next((tab for tab in tabs if tab == request.GET.get("show")), Admission.PENDING)
    clubs = applications.clubs_with(season, shown)
    page = Paginator(clubs, CLUBS_A_PAGE).get_page(request.GET.get("page"))
    counts = applications.player_counts(season)
    listed = applications.applications_of(list(page), season, shown)
    context = {
        "season": season,
        "page": page,
        "applications": listed,
        "all_can_be_told": all(application.can_be_told for application in listed),
        "tabs": [(tab.value, label, counts.get(tab, 0)) for tab, label in tabs.items()],
        "shown": shown.value,
        "registrations": waiting.count(season),
        "deciding": shown == Admission.PENDING,
        "ticked": ticked["team"] | ticked["player"],
        "refusal": refusal,
        "reason": reason,
        "is_undecided": is_undecided,
    }
    return render(request, "registration/approvals.html", context)


def _decide(request: SignedInRequest, season: Season, ticked: dict[str, set[str]]) -> None:
    teams = list(season.teams.filter(public_id__in=ticked["team"]))
    players = list(season.players.filter(public_id__in=ticked["player"]))
    if not teams and not players:
        raise Refusal(_("Tick at least one team or pupil first."))
    if "refuse" in request.POST:
        reason = request.POST.get("reason", "")
        count = len(
            approval.refuse(actor=request.user, reason=reason, teams=teams, players=players)
        )
        message = ngettext("%(count)s player is refused.", "%(count)s players are refused.", count)
        _name_the_untold(request, [*teams, *players])
    else:
        count = len(approval.approve(actor=request.user, teams=teams, players=players))
        message = ngettext(
            "%(count)s player is approved, and has a booklet to print.",
            "%(count)s players are approved, and have booklets to print.",
            count,
        )
    if count:
        messages.success(request, message % {"count": count})
    elif any(team.admission == Admission.PENDING for team in teams):
        messages.success(request, _("The decision on the team is saved."))
    else:
        messages.info(request, _("These had been decided already."))


def _name_the_untold(request: SignedInRequest, entries: list[Team | Player]) -> None:
    waited = {entry.club_id for entry in entries if entry.admission == Admission.PENDING}
    clubs = Club.objects.filter(pk__in=waited).select_related("school").prefetch_related("managers")
    if untold := [str(club) for club in clubs if not mail.can_tell(club)]:
        message = _("No e-mail can go to these clubs, so tell them of the refusal yourself: %s")
        messages.warning(request, message % "; ".join(untold))

"""The booklets that are still out, club by club."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import ngettext

from vuk_league.league.models import Letter, Season
from vuk_league.league.news import groups, reminders
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

CLUBS_A_PAGE = 100


@organiser_page
def late_booklets(request: SignedInRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            chosen = [it for it in request.POST.get("clubs", "").split() if it.isalnum()]
            reminder = reminders.remind_clubs(actor=request.user, season=season, club_ids=chosen)
            _tell(request, reminder, asked=len(set(chosen)))
        return redirect(request.get_full_path())
    every = reminders.arrears(season)
    late = [each for each in every if each.late]
    context = {
        "season": season,
        "page": Paginator(every, CLUBS_A_PAGE).get_page(request.GET.get("page")),
        "out": sum(each.out for each in every),
        "late": sum(each.late for each in late),
        "remindable": [each.club.public_id for each in late or every if each.may_be_reminded],
        "missed": groups.missed_deadline(season),
        "coming": season.deadlines.filter(due_on__gte=timezone.localdate()).first(),
    }
    return render(request, "news/desk/late_booklets.html", context)


def _tell(request: SignedInRequest, reminder: Letter, *, asked: int) -> None:
    count = reminder.clubs.count()
    done = ngettext(
        "The reminder is on the page of %s club.",
        "The reminder is on the pages of %s clubs.",
        count,
    )
    words = [done % count]
    if reminder.is_mailed and (mails := reminder.deliveries.count()):
        queued = ngettext("%s mail is on its way.", "%s mails are on their way.", mails)
        words.append(queued % mails)
    if passed := asked - count:
        why = ngettext(
            "%s club has had one today, or has nothing out.",
            "%s clubs have had one today, or have nothing out.",
            passed,
        )
        words.append(why % passed)
    messages.success(request, " ".join(words))

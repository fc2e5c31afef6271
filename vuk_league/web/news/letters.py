"""The organiser writes to the clubs, and sees what came of it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from vuk_league.hungarian.text import clean
from vuk_league.league import links
from vuk_league.league.models import Club, Delivery, Letter, Season
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.news import composing, deliveries, groups, letters
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.news.forms import LetterForm
from vuk_league.web.refusals import refusal_as_message

LETTERS_A_PAGE = 30
RECIPIENTS_A_PAGE = 100


@organiser_page
def letter_list(request: SignedInRequest) -> HttpResponse:
    every = Letter.objects.select_related("season").annotate(club_count=Count("clubs"))
    drafts_first = every.order_by(F("sent_at").desc(nulls_first=True), "-pk")
    reminders = "reminders" in request.GET
    shown = drafts_first.filter(is_reminder=reminders)
    page = Paginator(shown, LETTERS_A_PAGE).get_page(request.GET.get("page"))
    counts = deliveries.tally(list(page))
    context = {
        "page": page,
        "reminders": reminders,
        "lines": [(letter, counts[letter.pk]) for letter in page],
    }
    return render(request, "news/desk/letters.html", context)


@organiser_page
def new(request: SignedInRequest) -> HttpResponse:
    """The query may choose the group and the season, or name a letter to `copy`."""
    initial: dict[str, Any] = {"group": Letter.Group.ALL, "season": Season.objects.current()}
    if original := letters.written().filter(public_id=clean(request.GET.get("copy", ""))).first():
        initial |= _typed(original)
    initial |= {name: request.GET[name] for name in ("group", "season") if name in request.GET}
    context = {"form": LetterForm(None, initial=initial), "public_id": new_public_id()}
    return render(request, "news/desk/letter_form.html", context)


def _typed(letter: Letter) -> dict[str, Any]:
    names = "group", "season", "county", "clubs_only", "subject", "text"
    return {name: getattr(letter, name) for name in names} | {"names_seen": letter.namesakes}


@organiser_page
def edit(request: SignedInRequest, letter: str) -> HttpResponse:
    """A new letter's form is sent here too."""
    if request.method == "POST":
        form = LetterForm(request.POST)
    else:
        stored = get_object_or_404(Letter, public_id=letter)
        if stored.sent_at:
            return redirect("desk:letter", letter)
        form = LetterForm(None, initial=_typed(stored) | {"version": letters.version_of(stored)})
    if form.is_valid():
        with form.saving():
            letters.save_letter(actor=request.user, public_id=letter, **form.cleaned_data)
            return redirect("desk:letter", letter)
    # The text of a letter that has gone meanwhile is not lost: it can be saved as another.
    is_gone = Letter.objects.filter(public_id=letter).exclude(sent_at=None).exists()
    context = {"form": form, "public_id": new_public_id() if is_gone else letter}
    return render(request, "news/desk/letter_form.html", context)


@organiser_page
def show(request: SignedInRequest, letter: str) -> HttpResponse:
    found = get_object_or_404(Letter, public_id=letter)
    return _record(request, found) if found.sent_at else _draft(request, found)


def _draft(request: SignedInRequest, letter: Letter) -> HttpResponse:
    audience = letters.audience_of(letter)
    opted_out = sum(1 for each in audience.addressees if each.opted_out_at)
    sample_url = links.absolute("/letters/…")
    context = {
        "letter": letter,
        "audience": audience,
        "households": sum(club.is_household for club in audience.clubs),
        "opted_out": opted_out,
        "mails": len(audience.addressees) - opted_out,
        "countyless": letter.county
        and groups.clubs_in(letter.group, letter.season).filter(school__county="").count(),
        "page": Paginator(audience.addressees, RECIPIENTS_A_PAGE).get_page(request.GET.get("page")),
        "mail": composing.letter_mail(
            letter, language=request.user.language, opt_out_url=sample_url
        ),
        "is_tried": letters.is_tried(letter),
        "seen": letters.fingerprint(letter, audience),
    }
    return render(request, "news/desk/draft.html", context)


def _record(request: SignedInRequest, letter: Letter) -> HttpResponse:
    records = deliveries.records().filter(letter=letter)
    counts = deliveries.tally([letter])[letter.pk]
    is_under_way = records.filter(outcome=Delivery.State.WAITING, error="").exists()
    if (shown := request.GET.get("show", "")) in counts:
        records = records.filter(outcome=shown)
    listed = records.select_related("mailbox__user").prefetch_related("clubs__school")
    reached = Delivery.clubs.through.objects.filter(delivery__letter=letter).values("club")
    unmailed = Club.objects.filter(letters=letter)
    if letter.is_mailed:
        unmailed = unmailed.exclude(pk__in=reached)
    context = {
        "letter": letter,
        "club_count": letter.clubs.count(),
        "counts": counts,
        "is_under_way": is_under_way,
        "outcomes": [(it, counts[it]) for it in Delivery.State if it in counts],
        "shown": shown,
        "page": Paginator(listed.order_by("-error", "pk"), RECIPIENTS_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "unmailed": unmailed.select_related("school").order_by("school__sort_key"),
    }
    return render(request, "news/desk/record.html", context)


@organiser_page
@require_POST
def act(request: SignedInRequest, letter: str) -> HttpResponse:
    found, actor = Letter.objects.filter(public_id=letter).first(), request.user
    if found is None:
        messages.info(request, _("This draft has been deleted."))
        return redirect("desk:letters")
    with refusal_as_message(request):
        match request.POST.get("do"):
            case "try":
                letters.send_trial(actor=actor, letter=found)
                messages.success(request, _("A trial is on its way to %s.") % actor.email)
            case "send":
                letters.send_letter(actor=actor, letter=found, seen=request.POST.get("seen", ""))
                messages.success(request, _("The letter is on the clubs' pages."))
            case "retry":
                count = deliveries.retry_failed(actor=actor, letter=found)
                done = ngettext(
                    "%s mail will be tried again.", "%s mails will be tried again.", count
                )
                messages.success(request, done % count)
            case "withdraw":
                letters.withdraw_letter(actor=actor, letter=found)
            case "delete":
                letters.delete_draft(actor=actor, letter=found)
                messages.success(request, _("The draft is deleted."))
                return redirect("desk:letters")
    return redirect("desk:letter", letter)

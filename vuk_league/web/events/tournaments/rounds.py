"""The page from which a tournament is run, and seating by hand."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league.events import listings, rounds, seatings, tournaments
from vuk_league.league.events.progress import Progress, SeatedRound
from vuk_league.league.models import Event, User
from vuk_league.league.refusals import Refusal
from vuk_league.pairing.history import Encounters
from vuk_league.web.events.forms import code_field
from vuk_league.web.events.tournaments.forms import FinalForm, HandSeatingForm
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest
from vuk_league.web.refusals import refusal_as_message, refusal_on


class RoundActionForm(forms.Form):
    """What the buttons of a round send, besides their own names."""

    player = code_field(required=False)
    other = code_field(required=False)
    minutes = forms.IntegerField(min_value=1, max_value=tournaments.MAX_MINUTES, required=False)
    results = forms.IntegerField(min_value=0, required=False)


@tournament_page
def round_page(request: SignedInRequest, event: Event, number: int | None = None) -> HttpResponse:
    """Without a number it is the latest round, whichever that comes to be."""
    progress = Progress(event)
    seated = progress.seated(number or len(progress.rounds))
    if number is not None and seated in (None, *progress.rounds[-1:]):
        return redirect("tournament:home", event.public_id)
    context = {"seated": seated, "is_latest": number is None, "final_form": FinalForm()}
    return show(request, "round", progress, context | (_about(progress, seated) if seated else {}))


@tournament_page
@require_POST
def add_round(request: SignedInRequest, event: Event, number: int) -> HttpResponse:
    asked: dict[str, Any] = {"actor": request.user, "event": event, "number": number, "draft": True}
    with refusal_as_message(request):
        if "finalists" not in request.POST:
            rounds.pair_next_round(**asked, despite_missing="despite_missing" in request.POST)
        elif (form := FinalForm(request.POST)).is_valid():
            rounds.start_final(**asked, **form.cleaned_data)
        else:
            raise Refusal(_("This final is for 2 to %s players.") % rounds.MAX_FINALISTS)
    return redirect("tournament:home", event.public_id)


@tournament_page
@require_POST
def change_round(request: SignedInRequest, event: Event, number: int) -> HttpResponse:
    with refusal_as_message(request):
        seated = _as_seen(request, Progress(event).seated(number))
        form = RoundActionForm(request.POST)
        if not form.is_valid():
            raise Refusal(" ".join(str(e) for errors in form.errors.values() for e in errors))
        if told := _act(request.user, seated, request.POST.get("do", ""), form.cleaned_data):
            messages.info(request, told)
    return redirect("tournament:round", event.public_id, number)


@tournament_page
def by_hand(request: SignedInRequest, event: Event, number: int) -> HttpResponse:
    progress = Progress(event)
    seated = progress.seated(number)
    if not seated and number != progress.next_number:
        return redirect("tournament:home", event.public_id)
    here = {each.id for each in progress.present_in(number)}
    players = progress.by_name(here.union(seated.seating.players if seated else ()))
    form = HandSeatingForm(request.POST or None, players, seated)
    if request.POST and request.POST.get("stamp", "") != (seated.stamp if seated else ""):
        messages.error(request, seatings.StaleRound().message)
        return redirect(request.path)
    if form.is_valid():
        tables, byes = form.cleaned_data["tables"], form.cleaned_data["byes"]
        with refusal_on(form):
            if seated:
                seatings.reseat_round(
                    actor=request.user, round=seated.round, tables=tables, byes=byes
                )
            else:
                rounds.seat_next_round(
                    actor=request.user,
                    event=event,
                    tables=tables,
                    byes=byes,
                    draft=True,
                    number=number,
                )
            return redirect("tournament:round", event.public_id, number)
    return show(request, "by_hand", progress, {"form": form, "number": number, "seated": seated})


def _as_seen(request: SignedInRequest, seated: SeatedRound | None) -> SeatedRound:
    if seated is None or request.POST.get("stamp") != seated.stamp:
        raise seatings.StaleRound
    return seated


def _act(actor: User, seated: SeatedRound, action: str, given: dict[str, Any]) -> str:
    """Gives what the page should say, where it cannot show it."""
    round, player = seated.round, given["player"] or 0
    match action:
        case "show":
            rounds.show_round(actor=actor, round=round)
        case "draw_again":
            rounds.draw_again(actor=actor, round=round)
        case "undo":
            rounds.undo_round(actor=actor, round=round, results=given["results"] or 0)
            return _("Round %s has been undone.") % round.number
        case "clock":
            rounds.set_clock(actor=actor, round=round, minutes=given["minutes"])
        case "swap":
            seatings.swap_seats(actor=actor, round=round, one=player, other=given["other"] or 0)
        case "strike":
            seatings.strike_from_round(actor=actor, round=round, player=player)
        case "seat":
            if table := seatings.seat_latecomer(actor=actor, round=round, player=player):
                return _("They play at table %s.") % table
            return _("No seat is free. They play from the next round, or you can seat by hand.")
    return ""


def _about(progress: Progress, seated: SeatedRound) -> dict[str, Any]:
    round, taken = seated.round, set(seated.seating.players)
    here = {each.id for each in progress.present_in(round.number)}
    is_open = not round.is_final and seated == progress.rounds[-1]
    finished = {player for table in seated.tables if table.is_played for player in table.players}
    before = Encounters(progress.history[: round.number - 1])
    return {
        "round": round,
        "tables": [listings.named_table(progress, round, table) for table in seated.tables],
        "rematches": [t.number for t in seated.tables if is_open and before.have_met(t.players)],
        "byes": progress.by_name(seated.byes),
        "unseated": progress.by_name(here - taken if is_open else ()),
        "gone": progress.by_name(taken - here if not round.shown_at else ()),
        "movable": progress.by_name((here | taken) - finished),
        "results": len(seated.tables) - len(seated.missing),
        "late": [(earlier, table) for earlier, table in progress.missing if earlier != round],
    }

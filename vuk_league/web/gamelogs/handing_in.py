"""Handing a log in, and the page of one that is stored: the same for a child and for an adult."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from vuk_league.engine import Unreadable, Verdict, rename_players
from vuk_league.league import access, codes
from vuk_league.league.access import Actor, Child
from vuk_league.league.gamelogs import submission
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.players import names_in
from vuk_league.league.models import Club, GameLog, Pupil, Row, Season
from vuk_league.league.refusals import LineRefusals
from vuk_league.web.gamelogs import limits
from vuk_league.web.gamelogs.checking import LogForm
from vuk_league.web.gamelogs.replay import Replay
from vuk_league.web.guards import SignedInRequest, chosen_season, club_page, signed_in_page
from vuk_league.web.refusals import refusal_as_message, refusal_on

ROWS_OFFERED = 60


@dataclass(frozen=True)
class Sender:
    """Who hands in, and for whom."""

    actor: Actor | Child
    pupil: Pupil
    season: Season | None = None
    """The one that a club has chosen, which its links pass on."""

    @property
    def is_child(self) -> bool:
        return isinstance(self.actor, Child)

    @property
    def home(self) -> str:
        if isinstance(self.actor, Child):
            return reverse("own:home", args=[self.actor.token])
        return self._in_season("club:pupil", self.pupil.club.public_id, self.pupil.public_id)

    def _in_season(self, route: str, *arguments: str) -> str:
        query = {"season": self.season.slug} if self.season else None
        return reverse(route, args=arguments, query=query)

    @property
    def listed_logs(self) -> list[tuple[GameLog, str]]:
        """The latest first, with their addresses. A child sees linked ones beside their games."""
        logs = self.pupil.logs.defer("text", "findings").reverse()
        if self.is_child:
            logs = logs.filter(row=None)
        return [(log, self.address_of(log)) for log in logs[: submission.MAX_WAITING]]

    def address_of(self, log: GameLog) -> str:
        if isinstance(self.actor, Child):
            return reverse("own:log", args=[self.actor.token, log.public_id])
        return self._in_season("logs:log", log.public_id)


class GameForm(forms.Form):
    """Whose log it is, and of which game."""

    use_required_attribute = False
    text = forms.CharField(widget=forms.HiddenInput, strip=False)

    def __init__(self, data: Any, *, names: tuple[str, ...], sender: Sender, **kwargs: Any) -> None:
        super().__init__(data, auto_id="game-%s", **kwargs)
        self.rows = _rows_offered(sender, players=len(names), wanted=self.initial.get("row"))
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Which one are you?")
            if sender.is_child
            else _("Which one is %s?") % sender.pupil.private_name,
            choices=list(enumerate(names)),
            coerce=int,
            widget=forms.RadioSelect,
            error_messages={"required": _("Choose one.")},
        )
        self.fields["row"] = forms.ChoiceField(
            label=_("Which game was it?"),
            choices=[
                ("", _("A new one: it is not in this list yet")),
                *((key, _label(row)) for key, row in self.rows.items()),
            ],
            required=False,
            widget=forms.RadioSelect,
        )
        self.fields["played_on"] = forms.DateField(
            label=_("The day of the game"),
            required=False,
            widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        )
        for seat, name in enumerate(names):
            self.fields[f"code{seat}"] = forms.CharField(
                label=_("%s: player code") % name,
                required=False,
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )
        self.codes = [self[f"code{seat}"] for seat in range(len(names))]

    def clean(self) -> dict[str, Any]:
        """Gives the arguments of `submit_log`."""
        data = self.cleaned_data
        game = {name: data.get(name) for name in ("text", "seat", "played_on")}
        if data.get("row") or self.errors:
            return game | {"row": self.rows.get(data.get("row", ""))}
        others = [field.name for seat, field in enumerate(self.codes) if seat != data["seat"]]
        return game | {"opponents": [self._code(name) for name in others]}

    def _code(self, field: str) -> int:
        digits = "".join(self.cleaned_data[field].split())
        code = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        if not codes.is_player_code(code):
            self.add_error(field, _("Copy the code from their player card, digit by digit."))
        return code


def hand_in(request: HttpRequest, sender: Sender) -> HttpResponse:
    """First the log; then, with its verdict in sight, the game that it tells of."""
    log_form = LogForm(request.POST or None, request.FILES or None)
    context: dict[str, Any] = {"sender": sender, "log_form": log_form}
    context["played_on"] = request.POST.get("played_on")
    if not log_form.is_valid():
        return render(request, "gamelogs/hand_in.html", context)
    text = log_form.cleaned_data["text"]
    try:
        names = submission.read_for_submission(text, current_catalogue()).names
    except LineRefusals as refusals:
        if (replay := Replay(text)).report.verdict is Verdict.UNREADABLE:
            context["replay"] = replay
        else:
            log_form.add_error("text", refusals.message)
        return render(request, "gamelogs/hand_in.html", context)
    day = request.POST.get("played_on") or timezone.localdate()
    initial = {"text": text, "row": request.GET.get("row", ""), "played_on": day}
    data = request.POST if "confirm" in request.POST else None
    form = GameForm(data, names=names, sender=sender, initial=initial)
    if form.is_valid():
        with refusal_on(form):
            try:
                log = submission.submit_log(
                    actor=sender.actor,
                    pupil=sender.pupil,
                    may_replace=request.POST.getlist("replace"),
                    **form.cleaned_data,
                )
            except submission.WouldReplace as question:
                context["in_the_way"] = question.log
            else:
                messages.success(request, _("The log has been handed in."))
                return redirect(sender.address_of(log))
    row = form.rows.get(initial["row"])
    context |= {"form": form, "replay": Replay(text, row.played_on if row else None)}
    return render(request, "gamelogs/hand_in.html", context)


def show_log(request: HttpRequest, sender: Sender, log: GameLog) -> HttpResponse:
    """A POST takes it back."""
    if request.method == "POST":
        with refusal_as_message(request):
            submission.withdraw_log(actor=sender.actor, log=log)
            messages.success(request, _("The log has been taken back."))
            return redirect(sender.home)
        return redirect(sender.address_of(log))
    names = names_in(log, sender.actor)
    try:
        text = rename_players(log.text, names, current_catalogue())
    except Unreadable:  # by a later version of the engine
        text = log.text
    context = {"sender": sender, "log": log, "replay": Replay(text, log.played_on)}
    return render(request, "gamelogs/log.html", context)


@club_page
@limits.rate_limited
def submit(request: SignedInRequest, *, club: Club, pupil: str) -> HttpResponse:
    pupils = access.pupils_of(club).filter(erased_at=None)
    child = get_object_or_404(pupils, public_id=pupil)
    return hand_in(request, Sender(request.user, child, request.season))


@signed_in_page
def stored_log(request: SignedInRequest, *, log: str) -> HttpResponse:
    logs = access.logs_of(request.user)
    found = get_object_or_404(logs.select_related("pupil__club__school", "row"), public_id=log)
    request.club = found.pupil.club
    request.season = chosen_season(request)  # type: ignore[assignment]
    return show_log(request, Sender(request.user, found.pupil, request.season), found)


def _rows_offered(sender: Sender, *, players: int, wanted: str | None) -> dict[str, Row]:
    """The latest games of as many players that can still take a log, and the one asked for."""
    rows = sender.pupil.rows.filter(verdict__season__closed_at=None, verdict__counted_with=None)
    if sender.is_child:
        logs = sender.pupil.logs.exclude(row=None).defer("text", "findings")
        rows = rows.exclude(pk__in=[log.row_id for log in logs if log.is_protected])
    latest = rows.select_related("booklet").order_by("-played_on", "-number")
    fitting = [row for row in latest if len(row.against) + 1 == players]
    offered = [*(row for row in fitting if row.public_id == wanted), *fitting[:ROWS_OFFERED]]
    return {row.public_id: row for row in offered}


def _label(row: Row) -> str:
    return _("%(day)s, row %(number)s: own land %(land)s km², against %(others)s") % {
        "day": date_format(row.played_on, "MONTH_DAY_FORMAT"),
        "number": row.number,
        "land": row.land,
        "others": ", ".join(f"{it.code} ({it.land} km²)" for it in row.opponents),
    }

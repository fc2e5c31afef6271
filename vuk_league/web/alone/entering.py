"""The three questions: for a new player, for the next season, and to mend a slip."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from vuk_league.league.alone import entering, steps
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Pupil, Season, User
from vuk_league.league.pupils import transfers
from vuk_league.league.registration import window
from vuk_league.web.alone.forms import GoingOnForm, ThreeQuestionsForm
from vuk_league.web.alone.lookups import go_home, own_player, own_pupil
from vuk_league.web.guards import SignedInRequest, signed_in_page
from vuk_league.web.refusals import refusal_on


@never_cache
def start(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        return redirect("alone:enter")
    seasons = [season for season in Season.objects.all() if season.registration_is_open]
    context = {"closed": Season.objects.first() if not seasons else None}
    return render(request, "alone/start.html", context)


@signed_in_page
def enter(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if user.pupil and user.pupil.players.exists():
        return go_home()
    form = ThreeQuestionsForm(request, name=user.name if user.is_pupil else "")
    return _enter(request, form, window.seasons_on_offer(user)[::-1])


@signed_in_page
def again(request: SignedInRequest, pupil: str) -> HttpResponse:
    child = own_pupil(request, pupil)
    season = steps.season_to_enter(request.user, child)
    if season is None:
        messages.info(request, _("There is no further season to enter at the moment."))
        return go_home()
    form = _form_for(request, child, steps.likely_class(child, season))
    form.fields["name"].disabled = True
    form.initial["name"] = child.name
    return _enter(request, form, [season], child)


@signed_in_page
def correct(request: SignedInRequest, pupil: str, season: Season) -> HttpResponse:
    player = own_player(request, pupil, season)
    form = _form_for(request, player.pupil, player.class_label)
    had_consent = player.pupil.consented_at
    if form.is_valid():
        with refusal_on(form), write_lock():
            entering.correct_entry(
                actor=request.user,
                player=player,
                school=form.chosen_school(),
                entrant=form.entrant(),
            )
            messages.success(request, _("The correction is saved."))
            if had_consent and not Pupil.objects.get(pk=player.pupil_id).consented_at:
                messages.info(request, _("After this change, a guardian must consent again."))
            return go_home(season)
    context = {"form": form, "season": season, "pupil": player.pupil, "is_correction": True}
    return render(request, "alone/enter.html", context)


@signed_in_page
def go_on(request: SignedInRequest, token: str) -> HttpResponse:
    offer = transfers.find_offer(token)
    if offer is None:
        if transfers.pupil_behind(token, request.user):
            return go_home()
        return render(request, "clubs/dead_link.html", status=404)
    if request.user.clubs.filter(is_household=True, pupils=offer.pupil).exists():
        messages.info(request, _("This link is for the teacher. Pass it on to them."))
        return go_home()
    form = GoingOnForm(request, school=offer.pupil.club.school.public_id)
    if form.is_valid():
        with refusal_on(form), write_lock():
            entering.go_on_alone(
                actor=request.user, token=token, school=form.chosen_school(), is_self=form.is_self
            )
            messages.success(request, _("The player is on this page now. Please check the class."))
            return go_home()
    return render(request, "alone/go_on.html", {"form": form, "pupil": offer.pupil})


def _form_for(request: SignedInRequest, pupil: Pupil, class_label: str) -> ThreeQuestionsForm:
    school = pupil.club.school.public_id
    return ThreeQuestionsForm(request, name=pupil.name, school=school, class_label=class_label)


def _enter(
    request: SignedInRequest,
    form: ThreeQuestionsForm,
    seasons: list[Season],
    pupil: Pupil | None = None,
) -> HttpResponse:
    if not seasons:
        latest = Season.objects.first()
        reason = window.obstacle(request.user, latest) if latest else ""
        return render(request, "alone/closed.html", {"reason": reason})
    form.offer(seasons)
    context: dict[str, Any] = {"form": form, "pupil": pupil}
    context["season"] = seasons[0] if len(seasons) == 1 else None
    if form.is_valid():
        with refusal_on(form):
            try:
                return _register(request, form, pupil)
            except entering.WhichChild as question:
                context["recognition"] = question.recognition
            except entering.EnteredAlready as refusal:
                messages.info(request, refusal.message)
                return go_home()
            except entering.TooYoung as refusal:
                town = form.picked.settlement if form.picked else form.typed("settlement")
                query = {"town": town.partition(" ")[0], "grade": refusal.grade}
                context["finder"] = reverse("alone:clubs", query=query)
                raise
    return render(request, "alone/enter.html", context)


def _register(
    request: SignedInRequest, form: ThreeQuestionsForm, pupil: Pupil | None
) -> HttpResponse:
    entrant, season = form.entrant(), form.cleaned_data["season"]
    if pupil:
        entrant = replace(entrant, code=str(pupil.code), answer=pupil.public_id)
    with write_lock():  # so that a refusal leaves no new school behind
        entering.enter_alone(
            actor=request.user,
            season=season,
            school=form.chosen_school(),
            entrant=entrant,
            is_self=form.is_self,
        )
    messages.success(request, _("The entry is with the organiser now."))
    return go_home(season)

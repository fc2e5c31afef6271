"""A pupil's page at their club, and the corrections made from it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from vuk_league.league import links
from vuk_league.league.models import (
    Admission,
    Club,
    Player,
)
from vuk_league.league.parcels.choosing import own_cards
from vuk_league.league.privacy import guardians
from vuk_league.league.pupils import corrections, overview, records
from vuk_league.league.registration import admissions
from vuk_league.league.standings import next_card
from vuk_league.league.standings.totals import outside_rank
from vuk_league.web.clubs.lookups import club_url, pupil_of
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message, refusal_on

GAMES_A_PAGE = 50


class PupilCorrectionForm(forms.Form):
    name = forms.CharField(label=_("Pupil's name"))
    class_label = forms.CharField(label=_("Class"))


@club_page
def show(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    child = pupil_of(club, pupil)
    players = list(child.players.select_related("season").order_by("-season__starts_on"))
    chosen = [player for player in players if player.season == request.season]
    player = next(iter(chosen or players), None)
    is_editable = player is not None and player.club == club and not player.season.is_closed
    form = PupilCorrectionForm(
        request.POST if request.method == "POST" else None,
        initial={"name": child.name, "class_label": player and player.class_label},
    )
    if not is_editable:
        del form.fields["class_label"]
    if form.is_valid():
        with refusal_on(form):
            corrections.correct_pupil(
                actor=request.user,
                pupil=child,
                player=player if is_editable else None,
                **form.cleaned_data,
            )
            messages.success(request, _("The correction is saved."))
            return redirect(request.get_full_path())
    context = {
        "club": club,
        "pupil": child,
        "players": players,
        "player": player,
        "is_editable": is_editable,
        "form": form,
        "own_cards": own_cards(child),
        "guardian_link": guardians.latest_link(child) if child.consented_at else None,
        "link": links.pupil_url(child),
    }
    if player:
        context |= _season_of(request, club, player)
    return render(request, "pupils/record.html", context)


def _season_of(request: SignedInRequest, club: Club, player: Player) -> dict[str, Any]:
    season, pupil_id = player.season, player.pupil_id
    verdicts = records.verdicts(player.pupil, season).prefetch_related("row__logs")
    page = Paginator(verdicts, GAMES_A_PAGE).get_page(request.GET.get("page"))
    is_playing = player.is_competing and not season.is_closed
    left = club.teams.filter(admission=Admission.APPROVED, memberships__player=player)
    return {
        "narrower_ranks": overview.narrower_ranks(player),
        "outside_rank": outside_rank(player),
        "line": overview.player_lines(season, [player])[0],
        "page": page,
        "games": records.games(page, club=club),
        "goals": next_card.next_cards(season, [pupil_id])[pupil_id] if is_playing else [],
        "last_team": left.order_by("memberships").last(),
        "goes_with_team": admissions.goes_with_team(player),
    }


@club_page
@require_POST
def renew_link(request: SignedInRequest, club: Club, pupil: str) -> HttpResponse:
    with refusal_as_message(request):
        corrections.renew_link(actor=request.user, pupil=pupil_of(club, pupil))
        messages.success(request, _("The old link no longer works. Give the child the new one."))
    return redirect(club_url(request, "pupil", pupil))

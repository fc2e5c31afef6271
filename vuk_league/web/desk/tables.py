"""The organiser's tables and list of cards, with real names, and the exports."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from vuk_league.league import exports
from vuk_league.league.models import Award, Division, Membership, Season
from vuk_league.league.standings import tables
from vuk_league.results.scoring import Criterion
from vuk_league.web.desk.fulfilment import tabs
from vuk_league.web.desk.search import SearchForm, matching
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message

PAGE_SIZE = 50
_VIEWS = {**dict(Division.choices), "unranked": _("Members, reserves and the withdrawn")}
_DECIDERS = {
    Criterion.WINS: _("ahead on wins"),
    Criterion.LAND_GAINED: _("ahead on land gained"),
    Criterion.OPPONENTS: _("ahead on different opponents"),
}
_IN_STATE = {
    "earned": Award.objects.to_pack,
    "packed": Award.objects.to_post,
    "posted": lambda: Award.objects.exclude(posted_at=None),
    "withdrawn": lambda: Award.objects.filter(entitled=False, posted_at=None),
    "groundless": Award.objects.posted_without_ground,
}
_EXPORTS = {
    exports.Subject.ENTRANTS: (_("Entrants"), _("Approved players. It can be imported again.")),
    exports.Subject.RESULTS: (_("Results"), _("Every row. It can be imported again.")),
    exports.Subject.TEAMS: (_("Table of teams"), ""),
    exports.Subject.INDIVIDUALS: (_("Table of individuals"), ""),
    exports.Subject.AWARDS: (_("Cards earned"), _("With their state and the club's address.")),
}
_CONTENT_TYPES = {
    exports.Format.CSV: "text/csv; charset=utf-8",
    exports.Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class CardSearchForm(SearchForm):
    state = forms.ChoiceField(
        label=_("State of the card"),
        required=False,
        choices=[
            ("", _("all but the withdrawn")),
            *Award.State.choices,
            ("groundless", _("posted without ground")),
        ],
    )


@organiser_page
def standings(request: SignedInRequest, season: Season) -> HttpResponse:
    search = SearchForm(request.GET)
    wanted = _entries_matching(search.text)
    found = {
        view: tables.table(season, view if view in Division.values else "").filter(wanted)
        for view in _VIEWS
    }
    counts = {view: entries.count() for view, entries in found.items()}
    view = request.GET.get("table", "")
    if view not in _VIEWS or (search.text and not counts[view]):
        view = next((view for view in _VIEWS if counts[view]), Division.TEAMS.value)

    teams = Membership.objects.select_related("team").order_by("pk")
    entries = found[view].prefetch_related(Prefetch("player__memberships", teams))
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    if view in Division.values:
        lines = [
            (place.standing, place, place.decided_by and _DECIDERS[place.decided_by])
            for place in tables.ranked(page)
        ]
    else:
        lines = [(standing, None, None) for standing in page]  # type: ignore[misc]
    context = {
        "season": season,
        "search": search,
        "view": view,
        "views": [(view, label, counts[view]) for view, label in _VIEWS.items()],
        "page": page,
        "lines": lines,
    }
    return render(request, "desk/tables.html", context)


def _entries_matching(text: str) -> Q:
    columns = ["team__folded", "player__pupil__folded", "player__pupil__alias_folded"]
    for entry in ("team", "player"):
        columns += [f"{entry}__club__school__folded", f"{entry}__club__school__settlement_key"]
    return matching(text, *columns, code_column="player__pupil__code")


@organiser_page
def cards(request: SignedInRequest, season: Season) -> HttpResponse:
    search = CardSearchForm(request.GET)
    school = "pupil__club__school__"
    wanted = matching(
        search.text,
        "pupil__folded",
        f"{school}folded",
        f"{school}settlement_key",
        code_column="pupil__code",
    )
    awards = (
        _IN_STATE.get(request.GET.get("state", ""), Award.objects.granted)()
        .filter(wanted, season=season)
        .select_related("pupil__club__school")
        .prefetch_related(Prefetch("pupil__players", season.players.all()))
        .order_by("pupil__sort_key", "pupil", "kind", "key")
    )
    page = Paginator(awards, PAGE_SIZE).get_page(request.GET.get("page"))
    history = Award.history.filter(id__in=[award.pk for award in page])
    steps: dict[int, list[object]] = {award.pk: [] for award in page}
    for step in history.select_related("history_user").order_by("history_date", "history_id"):
        steps[step.id].append(step)
    context = {"search": search, "page": page, "lines": [(a, steps[a.pk]) for a in page]}
    return render(request, "desk/cards.html", context | tabs(season, "cards"))


@organiser_page
def export_list(request: SignedInRequest, season: Season) -> HttpResponse:
    context = {"season": season, "exports": _EXPORTS.items(), "formats": list(exports.Format)}
    return render(request, "desk/exports.html", context)


@organiser_page
def export(
    request: SignedInRequest, season: Season, subject: str, file_format: str
) -> HttpResponse:
    try:
        wanted, kind = exports.Subject(subject), exports.Format(file_format)
    except ValueError:
        raise Http404 from None
    with refusal_as_message(request):
        file = exports.export(actor=request.user, season=season, subject=wanted, file_format=kind)
        disposition = content_disposition_header(as_attachment=True, filename=file.name)
        headers = {"Content-Disposition": disposition}
        return HttpResponse(file.content, _CONTENT_TYPES[kind], headers=headers)
    return redirect("desk:exports", season.slug)

"""Entering a table's result, as the host or with a helper's link."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from vuk_league.league.events import helper_links, listings, recording
from vuk_league.league.events.listings import NamedTable
from vuk_league.league.events.progress import Progress, SeatedTable
from vuk_league.league.models import Event, EventTable, HelperLink, Round
from vuk_league.league.refusals import Refusal
from vuk_league.web.events.forms import TOTAL_LAND
from vuk_league.web.events.tournaments.forms import TableResultForm
from vuk_league.web.events.tournaments.pages import show, tournament_page
from vuk_league.web.guards import SignedInRequest, View
from vuk_league.web.refusals import refusal_as_message


def helper_page(view: View) -> View:
    """A `token` becomes the `link`."""

    @wraps(view)
    def guarded(request: HttpRequest, *, token: str, **kwargs: Any) -> HttpResponseBase:
        link = helper_links.find_helper_link(token)
        if link is None:
            return render(request, "events/tournaments/dead_link.html", status=404)
        return view(request, link=link, **kwargs)

    return never_cache(guarded)


@tournament_page
def table_page(request: SignedInRequest, event: Event, table: str) -> HttpResponse:
    progress = Progress(event)
    shown = [(each.round, seated) for each in progress.shown for seated in each.tables]
    found = _find(request, progress, shown, table)
    if found is None:
        return redirect("tournament:home", event.public_id)
    named, stored = found
    back = reverse("tournament:round", args=[event.public_id, named.round.number])
    form = TableResultForm(request.POST or None, named)
    form.is_valid()
    if "clear" in request.POST:
        with refusal_as_message(request):
            version = form.cleaned_data.get("version", -1)
            recording.remove_result(actor=request.user, table=stored, version=version)
        return redirect(request.path)
    record = partial(recording.record_result, actor=request.user, table=stored)
    context = {"back": back, "note": stored.note, "seated": progress.seated(named.round.number)}
    return _enter(request, "table", progress, named, form, record, context)


@helper_page
def helper_home(request: HttpRequest, link: HelperLink) -> HttpResponse:
    progress = Progress(link.event)
    tables = [listings.named_table(progress, *t) for t in helper_links.tables_for_helper(progress)]
    context = {"tables": tables, "link": link, "round": progress.current and progress.current.round}
    return show(request, "helper", progress, context)


@helper_page
def helper_table(request: HttpRequest, link: HelperLink, table: str) -> HttpResponse:
    progress, back = Progress(link.event), reverse("helper:home", args=[link.token])
    found = _find(request, progress, helper_links.tables_for_helper(progress), table)
    if found is None:
        return redirect(back)
    named, stored = found
    record = partial(helper_links.record_as_helper, token=link.token, table=stored)
    form = TableResultForm(request.POST or None, named)
    return _enter(request, "helper_table", progress, named, form, record, {"back": back})


def _find(
    request: HttpRequest,
    progress: Progress,
    among: Sequence[tuple[Round, SeatedTable]],
    public_id: str,
) -> tuple[NamedTable, EventTable] | None:
    stored = progress.event.tables.filter(public_id=public_id).first()
    for round, table in among:
        if stored and table.public_id == public_id:
            return listings.named_table(progress, round, table), stored
    messages.error(request, _("That table has changed, or its round is over. Nothing was saved."))
    return None


def _enter(
    request: HttpRequest,
    template: str,
    progress: Progress,
    table: NamedTable,
    form: TableResultForm,
    record: Callable[..., None],
    context: dict[str, Any],
) -> HttpResponse:
    is_overtaken = False
    if form.is_valid():
        try:
            record(seats=form.seats(), version=form.cleaned_data["version"])
        except recording.StaleTable:
            is_overtaken = True
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _("Table %s: the result is saved.") % table.number)
            return redirect(context["back"])
    # The page shows the other phone's result above the typed one, so saving again is a choice.
    version = table.version if is_overtaken or not form.is_bound else form["version"].value()
    context |= {"table": table, "form": form, "version": version, "is_overtaken": is_overtaken}
    return show(request, template, progress, context | {"total_land": TOTAL_LAND})

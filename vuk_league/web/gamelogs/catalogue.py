"""The cards: the public list, and the desk's pages that keep it."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from vuk_league import engine
from vuk_league.engine import Card
from vuk_league.engine.cards import MAX_NAME_LENGTH
from vuk_league.engine.vocabulary import DIETS, GROUPS, KINDS
from vuk_league.league.account_messages import OpenQuestions
from vuk_league.league.gamelogs import card_editing, declarations, rechecking
from vuk_league.league.gamelogs.catalogue import current_catalogue, search_cards
from vuk_league.league.gamelogs.impact import impact_of
from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.sheets.accounting import Account
from vuk_league.sheets.limits import Limits
from vuk_league.sheets.reading import read_text
from vuk_league.sheets.writing import write_csv, write_xlsx
from vuk_league.web.accounting import answers_in, show_account
from vuk_league.web.gamelogs import board
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.refusals import refusal_as_message, refusal_on
from vuk_league.web.uploads import go_on_to, read_upload

CARDS_A_PAGE = 48
LIMITS = Limits(max_bytes=5_000_000, max_lines=2 * card_editing.MAX_CARDS)

_HEADINGS = ("sorszám", "név", "adatok")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class CardForm(forms.Form):
    name = forms.CharField(label=_("The card’s name"), max_length=MAX_NAME_LENGTH)
    number = forms.IntegerField(label=_("Its number, if it has one"), required=False, min_value=0)
    phrases = forms.CharField(
        label=_("What is printed on it"),
        help_text=_("Phrases with commas between, such as: animal, 6 Ap, strength 7, mammal, pack"),
        widget=forms.Textarea({"rows": 3}),
        max_length=2000,
    )

    @property
    def summary(self) -> str:
        """A preview sends this back, so that a card which is changed again is previewed again."""
        return " ".join(str(list(self.cleaned_data.values())).split())


@require_GET
def cards(request: HttpRequest) -> HttpResponse:
    return render(request, "gamelogs/cards.html", _listing(request))


@organiser_page
def catalogue(request: SignedInRequest) -> HttpResponse:
    context = {"offers": len(declarations.offers()), "due": rechecking.logs_due().count()}
    return render(request, "gamelogs/catalogue/list.html", _listing(request) | context)


@organiser_page
def edit(request: SignedInRequest) -> HttpResponse:
    """`?card=` names the one to change; `name` and `phrases` may propose what to write."""
    old = _card(request.GET["card"]) if "card" in request.GET else None
    initial: dict[str, Any] = {
        key: request.GET[key] for key in ("name", "phrases") if key in request.GET
    }
    if old:
        initial = {
            "name": old.name,
            "number": old.number,
            "phrases": board.face(old).phrases,
        } | initial
    form = CardForm(request.POST or None, initial=initial)
    impact = None
    if form.is_valid():
        with refusal_on(form):
            if request.POST.get("previewed") != form.summary:
                impact = card_editing.preview_card(actor=request.user, old=old, **form.cleaned_data)
            if not (impact and impact.naming):
                card = card_editing.save_card(actor=request.user, old=old, **form.cleaned_data)
                _announce(request, card)
                return redirect("desk:declared" if "phrases" in request.GET else "desk:catalogue")
    original = old and engine.RULEBOOK_CARDS.find(old.name)
    context = {"form": form, "card": old, "original": original, "words": _vocabulary()}
    return render(request, "gamelogs/catalogue/edit.html", context | {"impact": impact})


@organiser_page
@require_POST
def remove(request: SignedInRequest) -> HttpResponse:
    card = _card(request.POST.get("card", ""))
    is_back = engine.RULEBOOK_CARDS.find(card.name)
    if "confirm" not in request.POST and (impact := impact_of(removed=[card])).naming:
        context = {"card": card, "original": is_back, "impact": impact}
        return render(request, "gamelogs/catalogue/remove.html", context)
    with refusal_as_message(request):
        card_editing.remove_card(actor=request.user, card=card)
        told = _("“%s” is as in the rulebook again.") if is_back else _("“%s” has been removed.")
        messages.success(request, told % card.name)
    return redirect("desk:catalogue")


@organiser_page
def import_sheet(request: SignedInRequest) -> HttpResponse:
    """The preview carries its cards back as text, so what is saved is what was seen."""
    context: dict[str, Any] = {"most": card_editing.MAX_CARDS, "limits": LIMITS}
    if request.method == "POST":
        account = Account(answers_in(request.POST))
        try:
            if "confirm" in request.POST:
                return _save(request)
            workbook = read_upload(request, LIMITS, text_field="text")
            context |= _preview(
                card_editing.preview_import(actor=request.user, workbook=workbook, account=account)
            )
        except OpenQuestions:
            pass
        except Refusal as refusal:
            context["refusal"] = refusal.message
        context["account"] = show_account(account)
    return render(request, "gamelogs/catalogue/import.html", context)


def _save(request: SignedInRequest) -> HttpResponse:
    with refusing_unreadable():
        workbook = read_text(request.POST.get("text", ""))
    count = len(card_editing.import_cards(actor=request.user, workbook=workbook).changes)
    told = ngettext("%s card has been saved.", "%s cards have been saved.", count)
    messages.success(request, told % count)
    return go_on_to(request, reverse("desk:catalogue"))


@organiser_page
def export(request: SignedInRequest) -> HttpResponse:
    rows = _rows(search_cards(current_catalogue(), ""))
    headers = {"Content-Disposition": 'attachment; filename="lapok.xlsx"'}
    return HttpResponse(write_xlsx(_HEADINGS, rows, title="Lapok"), _XLSX, headers=headers)


def _listing(request: HttpRequest) -> dict[str, Any]:
    query = request.GET.get("q", "")[:MAX_NAME_LENGTH]
    found = search_cards(current_catalogue(), query)
    page = Paginator(found, CARDS_A_PAGE).get_page(request.GET.get("page"))
    faces = board.faces(page)
    has_invented = any(face.is_invented for face in faces)
    return {"query": query, "page": page, "faces": faces, "has_invented": has_invented}


def _card(name: str) -> Card:
    card = current_catalogue().find(name)
    if card is None:
        raise Http404
    return card


def _announce(request: HttpRequest, card: Card) -> None:
    messages.success(request, gettext("“%s” has been saved.") % card.name)
    if words := card.unknown_traits:
        told = gettext("These words have no rule, and count as plain traits: %s. Is it a slip?")
        messages.warning(request, told % ", ".join(words))


def _preview(preview: card_editing.ImportPreview) -> dict[str, Any]:
    def located(remarks: list[card_editing.CellRemark]) -> list[tuple[str, ...]]:
        return [(f"{at.sheet} {at.letter}{at.line}".lstrip(), *said) for at, *said in remarks]

    changes = preview.changes
    sheet = write_csv(_HEADINGS, _rows(change.after for change in changes))
    return {
        "preview": preview,
        "problems": located(preview.problems),
        "notes": located(preview.notes),
        "added": sum(before is None for before, _after in changes),
        "changed": sum(before is not None for before, _after in changes),
        "changes": [(old and board.face(old), board.face(new)) for old, new in changes],
        "sheet": f"sep=;\n{sheet.decode('utf-8-sig')}",
    }


def _rows(cards: Iterable[Card]) -> list[tuple[int | None, str, str]]:
    return [(card.number, card.name, engine.write_phrases(card)) for card in cards]


def _vocabulary() -> list[tuple[str, str]]:
    examples = {
        _("Kind"): list(KINDS),
        _("Cost and strength"): ["3 Ap", "4 km2", "3 towers", "strength 7"],
        _("Animal group"): list(GROUPS),
        _("Diet"): list(DIETS),
        _("Traits"): [
            *("flies", "pack", "extinct", "protected", "climbs"),
            *("venom 2", "builds 2", "hearing 4", "sight 2", "smell 3"),
        ],
        _("Effects"): [
            *("strength +3", "attack +2", "defence +1 if protected", "grants flies", "poisons 1"),
            *("cures", "cures 2", "destroys", "stops", "income +2", "land -3", "allows-extinct"),
        ],
        _("Limits"): ["only mammal", "except flies or smell 3", "removable-by herbivore"],
        _("Anything else"): ['other "…"'],
    }
    return [
        (str(title), ", ".join(board.face(engine.read_card("?", it)).phrases for it in phrases))
        for title, phrases in examples.items()
    ]

"""The manuals' contents, a search through them, and their pages."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from vuk_league.hungarian.text import fold
from vuk_league.league import search
from vuk_league.league.clubs import households
from vuk_league.league.models import User
from vuk_league.web.help import manuals
from vuk_league.web.help.manuals import Manual, ManualPart

_EXCERPT_WORDS, _WORDS_BEFORE = 32, 8


class Finding(NamedTuple):
    manual: Manual
    part: ManualPart
    excerpt: str


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User) and households.enters_alone(request.user):
        return redirect("help:manual", "alone")  # the others speak to teachers
    every = [manuals.user_manual(name, request.LANGUAGE_CODE) for name in manuals.manual_names()]
    query = request.GET.get("q", "").strip()
    context = {
        "for_teachers": every[: len(manuals.FOR_TEACHERS)],
        "for_organisers": every[len(manuals.FOR_TEACHERS) :],
        "references": map(manuals.reference, manuals.REFERENCES),
        "query": query,
        "findings": _findings(every, search.terms(query)),
    }
    return render(request, "help/contents.html", context)


@require_safe
def manual(request: HttpRequest, manual: str) -> HttpResponse:
    if manual not in manuals.manual_names():
        raise Http404
    shown = manuals.user_manual(manual, request.LANGUAGE_CODE)
    return render(request, "help/manual.html", {"manual": shown})


@require_safe
def reference(request: HttpRequest, manual: str) -> HttpResponse:
    if manual not in manuals.REFERENCES:
        raise Http404
    return render(request, "help/manual.html", {"manual": manuals.reference(manual)})


def _findings(every: Sequence[Manual], terms: Sequence[str]) -> list[Finding]:
    """The parts that hold every term, first those with the most of them in their heading."""
    found = [
        Finding(manual, part, _excerpt(part.text, terms))
        for manual in (every if terms else ())
        for part in manual.parts
        if _held(terms, f"{part.title} {part.text}") == len(terms)
    ]
    return sorted(found, key=lambda finding: -_held(terms, finding.part.title))


def _held(terms: Sequence[str], text: str) -> int:
    folded = fold(text)
    return sum(term in folded for term in terms)


def _excerpt(text: str, terms: Sequence[str]) -> str:
    """From just before the term that the text has least often, which tells the most."""
    words = text.split()
    folded = list(map(fold, words))
    places = ([n for n, word in enumerate(folded) if term in word] for term in terms)
    first = min(filter(None, places), key=len, default=[0])[0]
    start = max(first - _WORDS_BEFORE, 0)
    return ("… " if start else "") + Truncator(" ".join(words[start:])).words(_EXCERPT_WORDS)

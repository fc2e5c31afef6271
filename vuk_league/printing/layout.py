"""Lays out a template with WeasyPrint, and finds the places that it leaves to be stamped."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext_noop

from vuk_league.league.colours import Palette
from vuk_league.league.models import League

if TYPE_CHECKING:
    from weasyprint import HTML, Document

POINTS_PER_PIXEL = 0.75

one_at_a_time = Lock()
"""For a PDF that is made in a request: a web process has several threads, which share the fonts."""


class Unprintable(Exception):
    """Its text is left untranslated: the paper's language need not be that of who reads it."""


@dataclass(frozen=True)
class Slot:
    """An empty element with `data-slot="name"`, in points from the page's bottom left corner.

    Its `data-size`, `data-weight`, `data-align` and `data-ink` say how text is set in it.
    """

    name: str
    left: float
    bottom: float
    width: float
    height: float
    size: float
    weight: str
    align: str
    ink: str


@dataclass(frozen=True)
class Blank:
    """A document with nothing personal on it yet. Its pages are all of one size."""

    pdf: bytes
    width: float
    height: float
    slots: tuple[tuple[Slot, ...], ...]
    main_colour: str = Palette.band

    @property
    def page_count(self) -> int:
        return len(self.slots)


def static_folder() -> Path:
    return Path(settings.ASSET_DIR) / "static"


def lay_out(template: str, context: Mapping[str, Any]) -> "Document":
    """The template also gets the `league`, unless the context brings one."""
    return _render(_parse(render_to_string(template, _with_league(context))))


def lay_out_blank(template: str, context: Mapping[str, Any]) -> Blank:
    context = _with_league(context)
    blank = _blank(render_to_string(template, context))
    return replace(blank, main_colour=context["league"].palette.band)


def _with_league(context: Mapping[str, Any]) -> Mapping[str, Any]:
    return context if "league" in context else {**context, "league": League.get()}


@lru_cache(maxsize=32)
def _blank(source: str) -> Blank:
    html = _parse(source)
    elements = {}
    for number, element in enumerate(html.etree_element.iterfind(".//*[@data-slot]")):
        # WeasyPrint tells the position of whatever has an id.
        element.set("id", f"slot-{number}")
        elements[element.get("id")] = element.attrib
    document = _render(html)
    return Blank(
        pdf=document.write_pdf(),
        width=document.pages[0].width * POINTS_PER_PIXEL,
        height=document.pages[0].height * POINTS_PER_PIXEL,
        slots=tuple(
            tuple(
                _slot(elements[anchor], edges, page.height)
                for anchor, edges in page.anchors.items()
                if anchor in elements
            )
            for page in document.pages
        ),
    )


def _slot(attributes: Mapping[str, str], edges: tuple[float, ...], page_height: float) -> Slot:
    left, top, right, bottom = edges
    return Slot(
        name=attributes["data-slot"],
        left=left * POINTS_PER_PIXEL,
        bottom=(page_height - bottom) * POINTS_PER_PIXEL,
        width=(right - left) * POINTS_PER_PIXEL,
        height=(bottom - top) * POINTS_PER_PIXEL,
        size=float(attributes.get("data-size", 11)),
        weight=attributes.get("data-weight", "Regular"),
        align=attributes.get("data-align", "left"),
        ink=attributes.get("data-ink", "text"),
    )


def _parse(source: str) -> "HTML":
    try:
        from weasyprint import HTML
    except OSError as error:
        raise Unprintable(
            gettext_noop("PDFs cannot be made: the server lacks the Pango or HarfBuzz library.")
        ) from error

    from vuk_league.printing.static_fetcher import StaticFetcher

    return HTML(
        string=source,
        base_url=f"{static_folder().as_uri()}/",
        url_fetcher=StaticFetcher(static_folder()),
    )


def _render(html: "HTML") -> "Document":
    from weasyprint.text.fonts import FontConfiguration

    return html.render(font_config=FontConfiguration())

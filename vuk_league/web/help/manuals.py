"""The pages of `docs/` as pages of the site. A wheel carries that folder, as it does templates."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

DOCS = Path(settings.ASSET_DIR, "docs")
FOR_TEACHERS = ("teachers", "alone", "events", "tournaments", "finals", "logs", "slips")
FOR_ORGANISERS = (
    *("season", "branding", "staff", "news", "registrations", "scans", "results"),
    *("suspects", "sanctions", "scoring", "ranking", "prize-cards"),
)
REFERENCES = (
    *("leaderboards", "api", "privacy", "files", "schools"),
    *("printing", "scanning", "game-logs", "hosting", "commands"),
)
"""They are in English only. The rest of `docs/` is for developers, and is not shown."""

_MAX_SHORT_CELL = 60
_parser = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class ManualPart:
    """A heading, and the words that stand under it."""

    level: int
    title: str
    anchor: str
    text: str


@dataclass(frozen=True)
class Manual:
    url: str
    language: str
    parts: tuple[ManualPart, ...]
    html: SafeString
    """All but the title."""

    @property
    def title(self) -> str:
        return self.parts[0].title

    @property
    def chapters(self) -> list[ManualPart]:
        return [part for part in self.parts if part.level == 2]


def manual_names() -> list[str]:
    """In reading order. One that the lists above do not place comes last, with the organisers'."""
    listed = [*FOR_TEACHERS, *FOR_ORGANISERS]
    return listed + sorted({path.stem for path in (DOCS / "en").glob("*.md")} - set(listed))


def user_manual(name: str, language: str) -> Manual:
    return _read(DOCS / language / f"{name}.md", language)


def reference(name: str) -> Manual:
    return _read(DOCS / f"{name}.md", "en")


@cache
def _read(path: Path, language: str) -> Manual:
    blocks = _parser.parse(path.read_text(encoding="utf-8"))
    starts = [place for place, block in enumerate(blocks) if block.type == "heading_open"]
    parts = _parts(blocks, starts)
    # The English anchors work in a translation too, so one address serves every reader.
    original = parts if language == "en" else user_manual(path.stem, "en").parts
    taken = {part.anchor for part in parts}
    for start, english in zip(starts, original, strict=False):
        if english.anchor not in taken:
            mark = format_html('<span id="{}"></span>', english.anchor)
            blocks[start + 1].children = [_html(mark), *(blocks[start + 1].children or ())]
    for start, part in zip(starts, parts, strict=True):
        blocks[start].attrs["id"] = part.anchor
    for block in blocks:
        if block.children:
            block.children = _relinked(block.children, path)
    _dress_tables(blocks)
    html = _parser.renderer.render(blocks[3:], _parser.options, {})
    html = html.replace("<table", '<div class="table-wrap" tabindex="0"><table')
    html = html.replace("</table>", "</table></div>")
    return Manual(_address_of(path), language, parts, mark_safe(html))


def _parts(blocks: list[Token], starts: list[int]) -> tuple[ManualPart, ...]:
    """With the anchors that a repository's host gives, since the manuals link by those."""
    parts = []
    seen: Counter[str] = Counter()
    for start, end in pairwise([*starts, len(blocks)]):
        title, *paragraphs = (_words(block) for block in blocks[start:end] if block.children)
        slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        parts.append(ManualPart(int(blocks[start].tag[1]), title, anchor, " ".join(paragraphs)))
    return tuple(parts)


def _words(block: Token) -> str:
    shown = (token for token in block.children or () if token.type != "image")
    return "".join(" " if token.tag == "br" else token.content for token in shown)


def _dress_tables(blocks: list[Token]) -> None:
    """On a phone a table of sentences is stacked, and each cell then needs its column's name."""
    for block, following in pairwise(blocks):
        # The content security policy forbids the style that aligns a cell.
        if block.attrs.pop("style", None) == "text-align:right":
            block.attrs["class"] = "num"
        if block.type == "table_open":
            table, labels = block, []
        elif block.type == "th_open":
            labels.append(_words(following))
        elif block.type == "tr_open":
            columns = iter(labels)
        elif block.type == "td_open":
            block.attrs["data-label"] = next(columns)
            if len(_words(following)) > _MAX_SHORT_CELL:
                table.attrs["class"] = "wordy"


def _relinked(tokens: list[Token], path: Path) -> list[Token]:
    """A link to a file that the site does not show leaves only its text."""
    kept, is_dropped = [], False
    for token in tokens:
        if token.type == "image":
            _point_at_picture(token, (path.parent / str(token.attrs["src"])).resolve())
        elif token.type == "link_open":
            token.attrs["href"] = _target(str(token.attrs["href"]), path)
            is_dropped = not token.attrs["href"]
        if not (is_dropped and token.tag == "a"):
            kept.append(token)
    return kept


def _point_at_picture(image: Token, file: Path) -> None:
    """With its size, or it would push the part that a link leads to out of sight as it loads."""
    image.attrs |= {"src": static(f"help/{file.name}"), "loading": "lazy"}
    with suppress(FileNotFoundError), Image.open(file) as picture:  # the text is of use without it
        image.attrs |= {"width": picture.width, "height": picture.height}


def _target(href: str, path: Path) -> str:
    link = urlsplit(href)
    if link.scheme or not link.path:
        return href
    address = _address_of((path.parent / link.path).resolve())
    return f"{address}#{link.fragment}" if address and link.fragment else address


def _address_of(path: Path) -> str:
    if path.suffix == ".md" and path.parent.parent == DOCS:
        return reverse("help:manual", args=[path.stem])
    if path.parent == DOCS and path.stem in REFERENCES:
        return reverse("help:reference", args=[path.stem])
    return ""


def _html(markup: str) -> Token:
    return Token("html_inline", "", 0, content=markup)

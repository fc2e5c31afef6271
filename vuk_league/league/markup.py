"""The part of Markdown that an organiser may write: emphasis, headings, lists, quotes and links.

HTML stays text, and a picture becomes a link to it, so that no page loads from another host.
"""

import re
from collections.abc import Iterator

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.token import Token

_ALLOWED_LINK = re.compile(r"https?://|mailto:|tel:|/(?!/)", re.IGNORECASE)
_LATER_NUMBER = re.compile(r"(?!1[.)])\d+[.)]")


class _Subset(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_ALLOWED_LINK.match(url))


def _list_from_one(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A Hungarian line may well begin with `2026. október 5.` or `5. osztály`, and is no list."""
    if not silent and _LATER_NUMBER.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    return list_block(state, start, end, silent)


_parser = _Subset("zero", {"breaks": True, "linkify": True}).enable(
    [
        *("blockquote", "heading", "hr", "list"),
        *("autolink", "emphasis", "escape", "image", "link", "linkify", "newline"),
    ]
)
_parser.block.ruler.at("list", _list_from_one, {"alt": ["paragraph", "blockquote"]})


def render(source: str, *, top_heading: int = 2, site: str = "") -> SafeString:
    """The text's largest headings become `top_heading`, to fit under those of the page.

    `site` goes before links such as `/help/`, for a text that is read elsewhere.
    """
    blocks = _parser.parse(source)
    headings = [block for block in blocks if block.type in ("heading_open", "heading_close")]
    sizes = sorted({heading.tag for heading in headings})
    for heading in headings:
        heading.tag = f"h{min(top_heading + sizes.index(heading.tag), 6)}"
    for block in blocks:
        if block.children:
            block.children = list(_without_pictures(block.children))
            for token in block.children:
                if (address := str(token.attrs.get("href", ""))).startswith("/"):
                    token.attrs["href"] = site + address
    return SafeString(_parser.renderer.render(blocks, _parser.options, {}))


def plain(source: str) -> str:
    """The words that a reader sees, on one line."""
    words = (
        "".join(" " if token.tag == "br" else token.content for token in block.children)
        for block in _parser.parse(source)
        if block.children
    )
    return " ".join(" ".join(words).split())


def _without_pictures(tokens: list[Token]) -> Iterator[Token]:
    open_links = 0
    for token in tokens:
        if token.tag == "a":
            open_links += token.nesting
        if token.type != "image":
            yield token
            continue
        address = str(token.attrs["src"])
        label = Token("text", "", 0, content=token.content or address)
        if open_links:
            yield label
        else:
            yield Token("link_open", "a", 1, attrs={"href": address})
            yield label
            yield Token("link_close", "a", -1)

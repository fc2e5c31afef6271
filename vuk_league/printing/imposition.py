"""Which pages go on which side of the paper, from left to right. Pages count from 0."""

Sides = list[tuple[int, ...]]

FOLDED_INDENT = 0.5
"""In millimetres. Two A5 pages are narrower than A4, and must meet at the fold."""


def reading_order(page_count: int) -> Sides:
    return [(page,) for page in range(page_count)]


def folded(page_count: int) -> Sides:
    """Front and back of each sheet, outermost first, for a printer that flips on the short edge."""
    if page_count % 4:
        raise ValueError(f"A folded sheet holds 4 pages, so {page_count} pages cannot be folded.")
    last = page_count - 1
    sides: Sides = []
    for page in range(0, page_count // 2, 2):
        sides += [(last - page, page), (page + 1, last - page - 1)]
    return sides

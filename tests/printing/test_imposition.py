import pytest

from vuk_league.printing import imposition


@pytest.mark.parametrize("page_count", [4, 8, 12, 32])
def test_a_folded_stack_reads_from_the_first_page_to_the_last(page_count):
    sides = imposition.folded(page_count)
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    to_the_staple = [page for front, back in sheets for page in (front[1], back[0])]
    from_the_staple = [page for front, back in reversed(sheets) for page in (back[1], front[0])]
    assert to_the_staple + from_the_staple == list(range(page_count))


def test_pages_that_do_not_fill_their_sheets_are_not_folded():
    with pytest.raises(ValueError, match="13 pages"):
        imposition.folded(13)

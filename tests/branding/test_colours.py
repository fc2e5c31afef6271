import re
from dataclasses import asdict

import pytest
from django.conf import settings
from hypothesis import example, given
from hypothesis import strategies as st

from vuk_league.league.colours import WHITE, Palette, contrast, palette_of, read_colour

BASE = (settings.ASSET_DIR / "static/css/base.css").read_text("utf-8")
CSS = dict(re.findall(r"--([\w-]+): (#[0-9a-f]{6});", BASE))
GROUNDS = [WHITE, CSS["paper"], CSS["sand"], *(CSS[name] for name in CSS if name.endswith("tint"))]


def test_contrast_is_that_of_wcag():
    assert contrast("#000000", WHITE) == pytest.approx(21)
    assert contrast("#777777", WHITE) < 4.5 < contrast("#767676", WHITE)


@given(st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#0000ff")
def test_whatever_is_chosen_all_text_can_be_read(colour):
    it = palette_of(colour)
    grounds = [*GROUNDS, it.moss_tint, it.paper_tint]
    pairs = [(ink, ground) for ink in (it.band, it.pine, it.moss) for ground in grounds]
    pairs += [(CSS[ink], it.moss_tint) for ink in ("ink", "muted", "rust")]
    pairs += [(it.band_accent, it.band), (it.mist, it.pine_deep), (CSS["gold"], it.pine)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5
    assert contrast(CSS["gold"], it.band) >= 3  # the focus ring


def test_a_readable_colour_is_used_as_it_is_and_a_light_one_keeps_its_hue():
    assert palette_of("#1b5a80").band == "#1b5a80"
    assert re.fullmatch("#00[0-9a-f]{2}00", palette_of("#00ff00").band)


def test_the_sites_own_palette_is_that_of_the_stylesheet():
    own = {name.replace("_", "-"): colour for name, colour in asdict(Palette()).items()}
    shared = own.keys() & CSS.keys()
    assert shared >= {"pine", "moss", "mist"}
    assert {name: own[name] for name in shared} == {name: CSS[name] for name in shared}
    assert palette_of(Palette.band) == Palette()


@pytest.mark.parametrize(
    ("typed", "colour"),
    [(" 1B5A80 ", "#1b5a80"), ("#c00", "#cc0000"), ("red", None), ("#123456;}", None)],
)
def test_a_code_is_read_as_people_write_it(typed, colour):
    assert read_colour(typed) == colour

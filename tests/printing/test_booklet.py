import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from io import BytesIO

import pikepdf
import pytest
from django.utils import translation
from stdnum import damm

from tests.printing import reading
from vuk_league.printing import booklet
from vuk_league.printing.booklet import Edition, Level, Owner, render_booklets
from vuk_league.results.scoring import Scoring
from vuk_league.scanning.layout import Identity

LEVELS = tuple(Level(points, f"Lap {points}") for points in (10, 30, 75, 150, 300))
EDITION = Edition(
    season="2026/27",
    scoring=Scoring(),
    opponent_limit=10,
    levels=LEVELS,
    other_cards=("Mesterlap: 10 játszmáért",),
    return_address="Minta Kiadó\n1234 Mintaváros, Erdő utca 5.",
    deadlines=(date(2027, 1, 31), date(2027, 6, 15)),
    site="liga.example.hu",
)
OWNER = Owner(
    name="Szűcs Győző",
    alias="Fürge Hiúz 42",
    animal="img/animals/lynx.svg",
    school="Kőrösi Általános Iskola, Mintaváros",
    class_label="3.b",
    team="Erdei Farkasok",
    code="572431",
    career_points=Decimal(12),
    next_level=LEVELS[1],
    page_url="https://liga.example.hu/p/first-childs-own-token/",
    serial="9991",
    serial_url="https://liga.example.hu/b/first-booklets-token/",
)
SECOND = replace(
    OWNER,
    name="Tűz Őrs",
    animal="img/animals/owl.svg",
    serial="1000007",
    page_url="https://liga.example.hu/p/second-child/",
    serial_url="https://liga.example.hu/b/second-booklet/",
)
COVER, GUIDE, SCORING, BACK = 0, 1, 10, 11


def render(*owners, edition=EDITION, folded=False, language="hu"):
    with translation.override(language):
        return render_booklets(edition, owners, folded=folded)


@pytest.fixture(scope="module")
def pdf():
    return render(OWNER, SECOND)


@pytest.fixture(scope="module")
def pages(pdf):
    return reading.page_texts(pdf)


def test_a_booklet_is_twelve_a5_pages(pdf, pages):
    assert len(pages) == 2 * 12
    assert reading.page_sizes_mm(pdf) == {(148, 210)}


def test_the_cover_says_whose_booklet_it_is(pages):
    facts = ("Szűcs Győző", "Fürge Hiúz 42", OWNER.school, "3.b", "Erdei Farkasok", "2026/27")
    for fact in (*facts, "572 431", "Versenyfüzet"):
        assert fact in pages[COVER]
    assert "Tűz Őrs" in pages[12]
    assert "Győző" not in " ".join(pages[12:])


def test_every_page_carries_its_own_booklets_serial(pages):
    assert [("9991" in page, "1000007" in page) for page in pages] == (
        [(True, False)] * 12 + [(False, True)] * 12
    )


def test_the_cover_scans_as_the_booklet_and_the_card_as_the_childs_page(pdf):
    assert [reading.qr_codes(pdf, page) for page in (COVER, BACK, 12 + COVER, 12 + BACK)] == [
        [OWNER.serial_url],
        ["VUK209991", OWNER.page_url],
        [SECOND.serial_url],
        ["VUK201000007", SECOND.page_url],
    ]


def test_every_inner_page_scans_as_its_booklet_and_says_whether_it_has_rows(pdf):
    read = [list(map(Identity.from_text, reading.qr_codes(pdf, page))) for page in range(1, 11)]
    without, with_rows = [Identity(9991, 0, 2)], [Identity(9991, 6, 2)] * 2
    assert read == [without, *[with_rows] * 6, without, without, without]


def test_the_plain_design_has_the_same_rows_and_no_animal(pages):
    pdf = render(replace(OWNER, is_plain=True), SECOND)
    plain = reading.page_texts(pdf)
    assert plain[2:8] == pages[2:8]
    assert ["mancsot" in plain[start + GUIDE] for start in (0, 12)] == [False, True]
    with pikepdf.open(BytesIO(pdf)) as document:
        # The blank and the QR code, and then the mascot.
        assert [len(document.pages[page].Resources.XObject) for page in (2, 14)] == [2, 3]


def test_rows_are_numbered_through_the_booklet(pages):
    def numbers(some_pages):
        text = " ".join(some_pages).replace("3–6", "").replace(OWNER.serial, "")
        return sorted(map(int, re.findall(r"\d+", text)))

    assert numbers(pages[2:6]) == list(range(1, 41))
    assert numbers(pages[6:8]) == list(range(41, 47))


def test_the_example_code_can_be_nobodys(pages):
    assert booklet.EXAMPLE_CODE in pages[GUIDE].replace(" ", "")
    assert not damm.is_valid(booklet.EXAMPLE_CODE)


def test_the_back_has_the_address_the_deadlines_and_a_card_without_the_name(pages):
    address = "Minta Kiadó 1234 Mintaváros, Erdő utca 5."
    for fact in (address, "2027. január 31.", "2027. június 15.", "572 431", "Fürge Hiúz 42"):
        assert fact in pages[BACK]
    assert "Győző" not in pages[SCORING] + pages[BACK]


def test_booklet_says_which_games_count():
    pdf = render(OWNER, edition=replace(EDITION, best_games=20, daily_limit=8))
    page = reading.page_texts(pdf)[SCORING]
    assert "legjobb 20 játszmád" in page
    assert "Naponta 8 játszma számít." in page


def test_cutting_out_the_card_takes_nothing_from_the_page_behind_it():
    pdf = render(OWNER, edition=replace(EDITION, other_cards=("Mesterlap: 10 játszmáért",) * 12))
    behind = "".join(
        letter
        for letter, _, bottom, right, _ in reading.letter_boxes(pdf, SCORING)
        if right > 148 - 9 - 88 and bottom < 9 + 63
    )
    assert behind == "VUKLigaAkódodévadrólévadraatiédmarad.liga.example.hu"


def test_every_font_is_our_own_and_embedded(pdf):
    with pikepdf.open(BytesIO(pdf)) as document:
        dictionaries = [each for each in document.objects if isinstance(each, pikepdf.Dictionary)]
        fonts = [each for each in dictionaries if each.get("/Type") == "/Font"]
        descriptors = [font.get("/DescendantFonts", [font])[0].FontDescriptor for font in fonts]
        assert descriptors
        for descriptor in descriptors:
            assert re.search("SourceSans3|Paper", str(descriptor.FontName))
            assert "/FontFile2" in descriptor


def test_folded_sheets_read_in_order(pages):
    pdf = render(OWNER, SECOND, folded=True)
    sheets = [(12, 1), (2, 11), (10, 3), (4, 9), (8, 5), (6, 7)]
    assert reading.page_sizes_mm(pdf) == {(297, 210)}
    assert [tuple(sorted(half.split()) for half in side) for side in reading.half_texts(pdf)] == [
        tuple(sorted(pages[start + page - 1].split()) for page in side)
        for start in (0, 12)
        for side in sheets
    ]
    assert reading.qr_codes(pdf, 6) == ["VUK201000007", SECOND.serial_url, SECOND.page_url]


def test_the_longest_texts_change_no_page_count_and_lose_no_letter():
    school = ("Kőrösi Műszaki Szakgimnázium és Kollégium " * 6)[:210].strip()
    owner = replace(OWNER, school=school, name="Ű" * 120, team="Hosszú Csapatnév " * 6)
    pdf = render(owner, edition=replace(EDITION, return_address="Erdő utca 5.\n" * 12))
    pages = reading.page_texts(pdf)
    assert len(pages) == 12
    assert school in pages[COVER]
    assert pages[COVER].count("Ű") == 120
    assert pages[BACK].count("Erdő utca 5.") == 12
    letters = reading.letter_boxes(pdf, COVER)
    assert all(left > 8.5 and right < 139.5 for _, left, _, right, _ in letters)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("<b>Sasok</b>", "<b>Sasok</b>"),
        ('<img src="x.png"> (a\\b', '<img src="x.png"> (a\\b'),
        ("=1+1 %(name)s", "=1+1 %(name)s"),
        ("Олександра Ґудзь", "Олександра Ґудзь"),
        ("Nguyễn Thị Hồng", "Nguyễn Thị Hồng"),
        ("Wang 小明", "Wang ____"),
        ("Sasok 🦅", "Sasok"),
    ],
)
def test_a_name_stays_text_in_any_script(typed, printed):
    assert printed in reading.page_texts(render(replace(OWNER, name=typed)))[COVER]


@pytest.mark.parametrize(
    ("points", "sentence", "ticks"),
    [
        ("0", "Gyűjts még 10 pontot! A következő kártyád: Lap 10", 0),
        ("29.50", "Gyűjts még 0,5 pontot! A következő kártyád: Lap 30", 1),
        ("30", "Gyűjts még 45 pontot! A következő kártyád: Lap 75", 2),
        ("300", "Ennél magasabb szint már nincs", 5),
    ],
)
def test_the_way_to_the_next_card_starts_from_the_childs_points(points, sentence, ticks):
    owner = replace(OWNER, career_points=Decimal(points), next_level=[*LEVELS, None][ticks])
    page = reading.page_texts(render(owner))[SCORING]
    assert sentence in page
    assert page.count("✓") == ticks


def test_a_long_ladder_shows_the_steps_around_the_child():
    levels = tuple(Level(points, f"Lap{points}") for points in range(10, 100, 10))
    pdf = render(replace(OWNER, next_level=levels[3]), edition=replace(EDITION, levels=levels))
    shown = set(re.findall(r"Lap(\d+)", reading.page_texts(pdf)[SCORING]))
    assert shown == {"30", "40", "50", "60", "70"}


def test_english_with_other_scoring_and_long_codes_is_twelve_pages_too():
    scoring = Scoring(Decimal("2.5"), Decimal(1), Decimal(0), Decimal("0.25"))
    edition = replace(EDITION, scoring=scoring, levels=(), code_length=7)
    pages = reading.page_texts(
        render(replace(OWNER, code="5724319", next_level=None), edition=edition, language="en")
    )
    assert len(pages) == 12
    assert "572 4319" in pages[COVER]
    assert "10.5" in pages[GUIDE]
    assert "2.5 for a win" in pages[SCORING]
    assert "adds 0.25 to your points" in pages[SCORING]
    assert "Only 10 games" in pages[SCORING]

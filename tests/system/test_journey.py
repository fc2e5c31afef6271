"""A season from an empty machine to the first cards, with no shell after the start."""

import pypdfium2
import pytest
from django.db import connection
from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.system.site import YEAR

TEAM = ["Szűcs Örsi", "Kovács Bence", "Nagy Zsófia", "Tóth Győző"]
INDIVIDUAL = "Fekete Dániel"


@pytest.fixture
def running_site(request):
    """By `serve` on the embedded database; by the Procfile where the suite has PostgreSQL."""
    if connection.vendor == "postgresql":
        site = request.getfixturevalue("hosted_site")
        site.start("release", "worker", "web")
    else:
        site = request.getfixturevalue("site")
        site.serve()
    return site


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def fill(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)


def test_season_runs_from_the_one_time_link_to_the_cards(transactional_db, running_site, browser):
    site = running_site
    organiser, teacher, visitor = (
        browser.new_context(base_url=site.url, locale="en-GB").new_page() for _ in range(3)
    )

    organiser.goto(site.setup_link())
    fill(organiser, name="Minta Szervező", email="szervezo@example.com")
    fill(organiser, password1=PASSWORD, password2=PASSWORD)
    press(organiser, "Create my account")
    fill(organiser, name=f"{YEAR}/{YEAR + 1}")
    organiser.check("[name=scheme][value=every-game]")
    press(organiser, "Open the season")
    visitor.goto(site.setup_link())
    expect(visitor.locator("h1")).to_have_text("This link does not work")

    club = register(teacher)
    follow(organiser, "Registrations")
    organiser.get_by_label("Tick all on this page").check()
    press(organiser, "Approve the ticked")
    booklets = download_booklets(teacher, club)
    assert all(name in booklets for name in [*TEAM, INDIVIDUAL])

    type_ten_wins(organiser, teacher, club)
    visitor.goto("/leaderboards/")
    expect(visitor.locator("table.leaderboard tbody tr")).to_contain_text(["Mecseki Hiúzok"])
    expect(visitor.locator("td.points")).to_have_text(["30"])
    follow(visitor, "Individuals")
    expect(visitor.locator("td.points")).to_have_text(["10"])
    assert INDIVIDUAL not in visitor.content()

    teacher.goto(club)
    follow(organiser, "Parcels")
    for card in ("1. szintkártya", "2. szintkártya", "Kitartás mesterkártya"):
        expect(teacher.locator("main")).to_contain_text(card)
        expect(organiser.locator("main")).to_contain_text(card)
    assert "Traceback" not in site.output
    assert " ERROR " not in site.output
    assert not any(name in site.output for name in [*TEAM, INDIVIDUAL])


def register(page):
    page.goto("/accounts/signup/")
    fill(page, name="Minta Mária", email="tanar@example.com", password1=PASSWORD)
    press(page, "Create my account")
    if (add := page.get_by_label("The school is not in the list: add it")).count():
        add.check()
    fill(page, school_name="Minta Általános Iskola", settlement="Pécs", address="Pécs, Fő utca 1.")
    press(page, "Create the club")
    expect(page.get_by_role("link", name="Register pupils").first).to_be_visible()
    club = page.url.split("?")[0]

    page.goto(f"{club}register/team/")
    fill(page, team="Mecseki Hiúzok")
    for seat, name in enumerate(TEAM[:3], 1):
        fill(page, **{f"name{seat}": name, f"class_label{seat}": "5.a"})
    press(page, "Send the registration")
    expect(page.locator("main")).to_contain_text("A team has exactly four players")
    fill(page, name4=TEAM[3], class_label4="7.a")
    press(page, "Send the registration")
    expect(page.locator("main")).to_contain_text("From grade 7, pupils play as individuals")
    fill(page, class_label4="6/B")
    press(page, "Send the registration")

    page.goto(f"{club}register/individual/")
    fill(page, name=INDIVIDUAL, class_label="5.a")
    press(page, "Send the registration")
    expect(page.locator("main")).to_contain_text("Up to grade 6, pupils play in a team")
    fill(page, class_label="8.a")
    press(page, "Send the registration")
    return club


def download_booklets(page, club):
    page.goto(club)
    follow(page, "Print")
    press(page, "Make the booklets")
    expect(page.locator("progress")).to_be_visible()
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("link", name="Download the PDF").click(timeout=180_000)
    with pypdfium2.PdfDocument(download.value.path()) as pdf:
        return " ".join(sheet.get_textpage().get_text_bounded() for sheet in pdf)


def type_ten_wins(page, teacher, club):
    """Örsi beats Dániel ten times, and both booklets say so."""
    teacher.goto(club)
    code = {
        name: teacher.locator("tr", has_text=name).locator(".code").first.inner_text()
        for name in (TEAM[0], INDIVIDUAL)
    }
    for owner, rival, lands in ((TEAM[0], INDIVIDUAL, (30, 20)), (INDIVIDUAL, TEAM[0], (20, 30))):
        page.goto(f"/desk/{YEAR}-{(YEAR + 1) % 100:02}/booklets/?state=issued")
        page.locator("tr", has_text=owner).locator("a[href^='/desk/booklets/']").first.click()
        page.wait_for_selector("#row-1")
        page.keyboard.type("1005")
        for _ in range(10):
            page.keyboard.type(f"{code[rival]}{lands[0]}\n{lands[1]}\n")
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            press(page, "Save: all of it is typed")
        expect(page.locator("main")).to_contain_text("is still to come")
        press(page, "Save: all of it is typed")
        expect(page.locator("body")).to_contain_text("is saved with 10 games")

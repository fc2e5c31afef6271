from playwright.sync_api import expect

from tests.factories import PASSWORD, SchoolFactory
from vuk_league.league.models import Booklet, Pupil, Team

MESSY_LIST = """\
Vadak Ura szakkör névsora

1. Szõke Gyõzõ 5.a
2. Minta  Anna, 5/A
3. Példa\u00a0Bence 5a
4. Próba Csaba (5. a)
5. Teszt Dóra\t5.A
6. Szűcs Örsi - 5.a
7. Cukor Ede 5 A
8. Csabai Flóra V.a
9. Ödön Gergő 5.a osztály
10. Oszkár Hunor 5.a

11. Zöld Ilona 5. b
12. Zsoldos Jakab V.b
13. Erdei Kata 5/b
14. Mezei Levente 5b
15. Réti Míra ötödikes
16. Hegyi Nándor 5.b
16. Hegyi Nándor 5.b
17. Völgyi Orsolya 6.a
18. Tavi Péter 6. osztály
19. Parti Rozi 6.évf.
20. Berki Soma 6/A
21. Nádas Tünde 6a
22. K?vári Ubul 6.a
23. Fenyő Vera 6.a
24. Tölgyes Zalán 6.a
25. Bükki Áron 2.b
26. Hársas Éva II/B
27. Füzes Imre 2/B
28. Somos Ünige 2b

Köszönettel:
Minta Mária tanárnő
"""


def row(page, name):
    return page.get_by_role("group", name=name)


def test_messy_list_of_28_becomes_seven_approved_teams(page, sign_in, season, teacher, organiser):
    SchoolFactory(name="Minta Általános Iskola", settlement="Eger")
    sign_in(teacher)
    page.goto("/clubs/new/")
    page.get_by_label("School's name and town").press_sequentially("minta alt isk")
    page.get_by_label("Minta Általános Iskola").check()
    page.get_by_label("Postal address").fill("3300 Eger, Iskola utca 1.")
    page.get_by_role("button", name="Create the club").click()
    page.get_by_role("link", name="Register pupils").first.click()
    page.get_by_label("Paste or type the pupils").fill(MESSY_LIST)
    page.get_by_role("button", name="Show the preview").click()

    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("3 things to mend")
    page.get_by_role("button", name="Send the registration").click()
    expect(page.get_by_role("alert")).to_contain_text("Nobody has been registered yet")
    expect(row(page, "Hársas Éva")).to_contain_text("could mean grade 2 or grade 10")
    row(page, "Hársas Éva").get_by_label("Class").fill("2.b")
    page.get_by_role("heading", level=1).click()
    expect(verdict).to_contain_text("2 things to mend")
    row(page, "K?vári Ubul").get_by_label("Pupil's name").fill("Kővári Ubul")
    page.get_by_label("Team's name").first.fill("=1+1")
    page.get_by_label("One child, on the list twice").check()
    expect(verdict).to_have_text("28 pupils, 7 teams Ready to send")

    row(page, "Zöld Ilona").get_by_label("Team or role").select_option(label="=1+1")
    expect(verdict).to_contain_text("2 things to mend")
    other_team = page.get_by_role("region").filter(has_text="3/4").get_attribute("aria-label")
    row(page, "Minta Anna").get_by_label("Team or role").select_option(label=other_team)
    expect(verdict).to_contain_text("Ready to send")
    assert not Pupil.objects.exists()
    page.get_by_role("button", name="Send the registration").click()
    expect(page.get_by_text("28 pupils are registered")).to_be_visible()

    sign_in(organiser)
    page.goto("/desk/2026-27/registrations/")
    page.get_by_label("Tick all on this page").check()
    page.get_by_role("button", name="Approve the ticked").click()
    expect(page.get_by_text("28 players are approved")).to_be_visible()
    assert [t.memberships.count() for t in Team.objects.filter(admission="approved")] == [4] * 7
    assert Booklet.objects.count() == 28
    renamed = Pupil.objects.filter(players__memberships__team__name="=1+1")
    assert [p.name for p in renamed] == ["Példa Bence", "Próba Csaba", "Szőke Győző", "Zöld Ilona"]


def test_mends_outlast_a_reload_back_the_language_and_the_sign_in(
    page, sign_in, season, teacher, club
):
    sign_in(teacher)
    page.goto(f"/clubs/{club.public_id}/register/")
    page.get_by_label("Paste or type the pupils").fill("Minta Anna 7.a\nPélda Bence 7.a")
    page.get_by_role("button", name="Show the preview").click()
    name = page.locator("#name-0")

    name.fill("Minta Hanna")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.reload()
    expect(name).to_have_value("Minta Hanna")
    page.go_back()
    page.get_by_role("link", name="Go on with it").click()
    page.locator("button[name=language]").first.click()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Check the list")
    expect(name).to_have_value("Minta Hanna")

    page.context.clear_cookies(name="session")
    name.fill("Minta Panna")
    page.locator("button[name=confirm]").click()
    page.fill("[name=login]", teacher.email)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(name).to_have_value("Minta Panna")
    page.wait_for_load_state("networkidle")  # the restored list is checked, and drawn anew
    page.locator("#name-1").fill("Példa Benő")
    page.locator("button[name=confirm]").click()
    expect(name).to_have_count(0)
    assert [pupil.name for pupil in Pupil.objects.all()] == ["Minta Panna", "Példa Benő"]
    assert "class-list" not in page.evaluate("JSON.stringify(sessionStorage)")

from django.urls import reverse
from playwright.sync_api import expect

from tests.factories import make_individual, write
from vuk_league.league import codes
from vuk_league.league.models import Verdict


def test_each_case_is_settled_with_one_key_and_undone_with_one(page, sign_in, organiser, season):
    anna, bence, csenge = (make_individual(season) for _ in range(3))
    write(anna, bence), write(bence, anna)
    write(anna, codes.new_player_codes(1)[0], 31, 19), write(csenge, anna, 19, 31)
    sign_in(organiser)
    page.goto(reverse("desk:review", args=[season.slug]))
    expect(page.locator(".case").first).to_be_focused()

    page.keyboard.press("Numpad2")
    page.keyboard.press("Numpad1")
    expect(page.locator(".settled")).to_have_count(2)
    verdicts = Verdict.objects.order_by("pk")
    assert list(verdicts.values_list("points", flat=True)) == [1, 3, 3, 1]

    page.keyboard.press("NumpadSubtract")
    expect(page.locator(".case:focus")).to_contain_text("Held")
    expect(page.locator(".case:focus [role=status]")).to_contain_text("code mended")
    page.keyboard.press("NumpadMultiply")
    expect(page.locator(".settled")).to_have_count(2)
    assert verdicts[2].status == "void"

    page.keyboard.press("NumpadSubtract")
    expect(page.locator(".case:focus")).to_contain_text("Held")
    with page.expect_navigation():
        page.keyboard.press("Numpad0")
    expect(page.locator("#row-2 .their-code")).to_be_focused()

    page.goto(reverse("desk:review", args=[season.slug]))
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.keyboard.press("NumpadSubtract")
    assert f"Undo it? {bence.pupil.name}, 5 October 2026" in asked.value.message
    assert verdicts[0].status == "confirmed"
    page.once("dialog", lambda dialog: dialog.accept())
    page.keyboard.press("NumpadSubtract")
    expect(page.locator(".messages")).to_contain_text(f"Undone. {bence.pupil.name}")
    assert verdicts[0].status == "doubted"

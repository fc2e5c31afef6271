from playwright.sync_api import expect

LONG = "Bea and András\n" + "Bea: pass\nAndrás: pass\n" * 20 + "Bea: Ap 9\nAndrás: pass"


def test_long_log_is_mended_beside_its_verdict(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/play/check/")
    page.fill("textarea", LONG)
    page.get_by_role("button", name="Check it").click()
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.locator(".editor .at-fault")).to_be_in_viewport()
    # A box that scrolled by itself would part its lines from their numbers.
    assert page.locator("textarea").evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    page.get_by_role("link", name="Line 42").click()
    page.keyboard.type("5")
    expect(page.locator(".editor .at-fault")).to_have_count(0)
    page.get_by_role("button", name="Check it again").click()
    expect(page.locator(".verdict")).to_contain_text("Every move keeps the rules")

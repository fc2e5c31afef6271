from tests.api.calling import token_of


def test_root_leads_to_the_reference_under_the_sites_own_policy(client, db):
    reference = client.get("/api/", follow=True)
    assert reference.redirect_chain == [("/api/v1/docs/", 302)]
    assert reference["Content-Security-Policy"] == client.get("/")["Content-Security-Policy"]


def test_request_is_tried_out_with_a_token_and_nothing_comes_from_elsewhere(
    page, live_server, teacher, club
):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/v1/docs/")
    page.click("button.authorize")
    page.fill(".modal-ux input", token_of(teacher))
    page.click(".modal-ux button.authorize")
    page.click(".modal-ux .btn-done")
    page.get_by_text("List your clubs", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert club.school.name in page.inner_text(".live-responses-table .highlight-code")
    assert all(url.startswith((live_server.url, "data:")) for url in fetched)

import re
from html import unescape

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.factories import DAY, UserFactory, make_individual, make_team, members, play, write
from tests.gamelogs.sample_logs import INVALID, VALID
from tests.pages import markup
from vuk_league.league.access import SHELL
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import GameLog, Pupil
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.web.gamelogs import limits
from vuk_league.web.gamelogs.chart import land_chart

pytestmark = pytest.mark.django_db

CHECK = "/play/check/"


@pytest.fixture(autouse=True)
def _english_reader(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"


@pytest.fixture
def bea(season, club):
    return make_individual(season, "Kiss Bea", club=club)


@pytest.fixture
def rival(season):
    return make_individual(season, "Titkos Tódor")


def own(player):
    return f"/j/{player.pupil.token}"


def upload(content):
    return {"file": SimpleUploadedFile("file", content)}


def test_example_is_one_click_away_with_its_chart(client):
    replay = client.get(CHECK + "?example").context["replay"]
    assert replay.report.verdict == "valid"
    assert replay.chart.lands == [[25, 25]] * 4 + [[24, 26]] * 2 + [[23, 27]] * 3


def test_chart_fits_its_frame():
    chart = land_chart(["A", "B"], [[25, 25], [50, 0]])
    assert [series.points for series in chart.series] == ["34,92 348,12", "34,92 348,172"]


def test_check_marks_the_line_and_stores_nothing(client):
    response = client.post(CHECK, upload(INVALID.encode("cp1250")))
    assert [line.number for line in response.context["replay"].lines if line.faults] == [6]
    assert "3. Bea: Ap 99" in response.context["log_form"]["text"].value()
    models = apps.get_app_config("league").get_models()
    assert not any(model.objects.exists() for model in models)


@pytest.mark.parametrize(
    ("sent", "says"),
    [
        (lambda: {"text": " "}, "Write or paste a log"),
        (lambda: {"text": "<script>: x"}, "I cannot read this log"),
        (lambda: {"text": "Players: A, B"}, "Every move keeps the rules"),
        (lambda: {"text": "x" * 200_001}, "200 kB"),
        (lambda: upload(b"%PDF-1.7"), "not a plain text file"),
        (lambda: upload(b"x" * 500_000), "This file is too big"),
    ],
)
def test_odd_input_gets_an_answer(client, sent, says):
    page = client.post(CHECK, sent()).text
    assert says in page
    assert "<script>" not in page


def test_replay_steps_through_the_table(client):
    def moment(step):
        return client.post(reverse("play:step"), {"text": VALID, "step": step}).context["moment"]

    assert [side.land for side in moment(10).sides] == [25, 25]
    assert (moment(11).caption, moment(11).sides[0].land) == ("The outcome", 24)
    assert (moment(-3).number, moment(99).number) == (1, 12)


def test_rate_limit_goes_by_the_address_behind_the_proxy(client, settings, monkeypatch, clock):
    settings.TRUSTED_PROXY_COUNT = 1
    monkeypatch.setattr(limits, "MAX_CHECKS_A_MINUTE", 2)

    def check(address, text=VALID):
        return client.post(CHECK, {"text": text}, headers={"x-forwarded-for": address})

    *allowed, refused = (check("192.0.2.1") for _ in range(3))
    assert [it.status_code for it in (*allowed, refused)] == [200, 200, 429]
    assert "Vége: Bea 24" in refused.text
    assert check("192.0.2.2").status_code == 200
    assert check("192.0.2.3", VALID + " " * limits.BYTES_A_CHECK).status_code == 200
    assert check("192.0.2.3").status_code == 429
    clock.shift(60)
    assert check("192.0.2.1").status_code == 200


def test_own_page_shows_points_rank_and_the_way_to_the_next_card(client, bea, rival):
    for _ in range(4):
        play(bea, rival)
    response = client.get(own(bea))
    progress = response.context["progress"]
    assert (progress.standing.points, progress.place.rank, len(response.context["games"])) == (
        12,
        1,
        4,
    )
    assert [award.kind for award, _can_choose in response.context["own_cards"]] == ["level"]
    assert "Points to go: 18" in response.text
    assert "no-store" in response["Cache-Control"]
    assert "noindex" in response["X-Robots-Tag"]


def test_team_member_sees_the_teams_rank_and_a_pending_pupil_a_notice(client, season):
    team = make_team(season)
    assert client.get(own(members(team)[0])).context["progress"].line.standing.team == team
    assert "not been approved yet" in client.get(own(make_individual(season, approved=False))).text


def test_opponent_is_named_only_with_consent_and_never_by_alias(client, bea, rival):
    play(bea, rival)
    page = client.get(own(bea)).text
    assert str(rival.pupil.code) in page
    assert "Tódor" not in page
    assert rival.pupil.alias not in page
    record_consent(actor=SHELL, pupils=[rival.pupil])
    assert "Titkos Tódor" in client.get(own(bea)).text


def test_typed_code_reveals_nobody_even_with_consent(client, bea, rival):
    record_consent(actor=SHELL, pupils=[rival.pupil])
    game = {"text": VALID, "seat": 0, "played_on": DAY, "code1": rival.pupil.code, "confirm": 1}
    pages = client.post(own(bea) + "/logs/new/", game, follow=True).text + client.get(own(bea)).text
    assert "waiting for the booklet" in pages
    assert "Tódor" not in pages
    assert rival.pupil.alias not in pages


def test_wrong_code_is_shown_at_its_field_and_the_log_is_kept(client, bea):
    game = {"text": VALID, "seat": 0, "played_on": DAY, "code1": "12345x", "confirm": 1}
    form = client.post(own(bea) + "/logs/new/", game).context["form"]
    assert (list(form.errors), form["text"].value()) == (["code1"], VALID)


def test_token_follows_a_merge_and_ends_with_revocation_or_erasure(client, season, bea, rival):
    duplicate = make_individual(season, "Kis Bea")
    merge_pupils(actor=SHELL, keep=bea.pupil, duplicate=duplicate.pupil)
    assert "Kiss Bea" in client.get(own(duplicate)).text
    addresses = [own(it) for it in (bea, duplicate, rival)]
    erase_pupils(actor=SHELL, pupils=[bea.pupil])
    Pupil.objects.filter(pk=rival.pupil_id).update(token="revoked")
    bea.pupil.refresh_from_db()
    assert {client.get(address).status_code for address in (*addresses, own(bea))} == {404}


def test_own_page_makes_as_many_queries_for_many_games(client, bea, rival):
    def queries_after(games):
        for _ in range(games):
            submit_log(actor=SHELL, pupil=bea.pupil, text=VALID, seat=0, row=write(bea, rival))
        with CaptureQueriesContext(connection) as queries:
            client.get(own(bea))
        return len(queries)

    assert queries_after(1) == queries_after(5)


def test_teacher_hands_in_for_a_row_and_only_the_club_sees_it(client, teacher, club, bea, rival):
    row = write(bea, rival, 24, 26)
    address = reverse("club:submit_log", args=[club.public_id, bea.pupil.public_id])
    client.force_login(teacher)
    form = client.post(f"{address}?row={row.public_id}", {"text": VALID}).context["form"]
    game = {"text": VALID, "seat": 0, "row": form["row"].value(), "confirm": 1}
    assert "checked by the rules" in client.post(address, game, follow=True).text
    log = row.logs.get()
    assert log.get_absolute_url() in client.get(address).text
    assert client.get(f"{own(rival)}/logs/{log.public_id}/").status_code == 404
    client.force_login(UserFactory())
    assert {client.post(it).status_code for it in (address, log.get_absolute_url())} == {404}
    client.force_login(teacher)
    client.post(log.get_absolute_url())
    assert not GameLog.objects.exists()


def test_import_is_previewed_and_saved_only_when_confirmed(client, organiser):
    client.force_login(organiser)
    address = reverse("desk:import_cards")
    sheet = 'név\tköltség\tegyéb\n7 pettyes\t2\tállat, egyéb "a; b, c"\nMárc 15\t1\ttrükk'
    preview = client.post(address, upload(sheet.encode("utf-16"))).context
    assert (preview["added"], len(current_catalogue())) == (2, 8)
    client.post(address, {"text": preview["sheet"], "confirm": 1})
    assert list(current_catalogue())[8:] == [after.card for _, after in preview["changes"]]
    assert "Márc 15" in client.get(reverse("public:cards"), {"q": "marc"}).text
    exported = client.get(reverse("desk:export_cards")).content
    assert client.post(address, upload(exported)).context["preview"].unchanged == 10


def test_bad_cell_is_named_as_the_spreadsheet_names_it(client, organiser):
    client.force_login(organiser)
    response = client.post(reverse("desk:import_cards"), {"text": "név;költség\nŐz;két"})
    assert [problem[:2] for problem in response.context["problems"]] == [("B2", "két")]
    assert 'name="confirm"' not in response.text


def test_declared_card_is_taken_into_the_catalogue(client, organiser, bea, rival):
    text = "Players: A, B\nCard: Borz = animal, 2 Ap, strength 3"
    submit_log(actor=SHELL, pupil=bea.pupil, text=text, seat=0, row=write(bea, rival))
    client.force_login(organiser)
    link = re.search(r'href="([^"]+)">Mend it', markup(client.get(reverse("desk:declared"))))[1]
    form = client.get(unescape(link)).context["form"]
    seen = {"previewed": client.post(unescape(link), form.initial).context["form"].summary}
    saved = client.post(unescape(link), form.initial | seen, follow=True)
    assert "Nothing to take in" in saved.text
    assert current_catalogue().find("Borz").strength == 3


@pytest.mark.parametrize(
    "route", ["catalogue", "edit_card", "remove_card", "import_cards", "export_cards", "declared"]
)
def test_catalogue_desk_is_the_organisers(client, teacher, route):
    client.force_login(teacher)
    assert client.post(reverse(f"desk:{route}")).status_code == 403

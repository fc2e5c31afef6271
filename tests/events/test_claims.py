"""Children record their own game, with their cards on one phone."""

import io
import re
from datetime import timedelta

import pytest
import segno
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.events.club_days import add, claim, points
from tests.factories import DAY, ClubFactory, UserFactory, make_individual
from tests.gamelogs.phones import Phone
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.events import acceptance, claims
from vuk_league.league.models import EventTable, Pupil
from vuk_league.league.refusals import Refusal

RECORD = "/play/record/"


def begin(client, opener=None):
    page = url("own:record", opener.pupil.token) if opener else RECORD
    return client.post(page, {"land_0": 32, "land_1": 18}, follow=True)


def scan(client, player):
    return client.get(url("own:home", player.pupil.token), follow=True)


def press(client, **fields):
    began = re.search(r'name="began" value="(\d+)"', client.get(RECORD).text)[1]
    return client.post(RECORD, {"began": began} | fields, follow=True)


def photo_of(player):
    picture = io.BytesIO()
    segno.make(f"https://example.com/j/{player.pupil.token}").save(picture, kind="png", scale=4)
    return SimpleUploadedFile("card.png", picture.getvalue())


def test_two_cards_and_the_teachers_tap_make_a_game_count(client, teacher, club, anna, bela):
    begin(client, anna)
    assert "32&nbsp;km² ✓ Minta Anna 18&nbsp;km² ✓ Minta Béla" in text(scan(client, bela))
    for _ in range(2):
        assert "Your teacher has it" in text(press(client, send=""))
    assert ("waiting for the teacher" in text(scan(client, anna)), points(anna)) == (True, [0])
    client.force_login(teacher)
    assert "Recorded by the children 32 Minta Anna" in text(client.get(url("club:events", club)))
    for _ in range(2):
        client.post(url("club:claim", club, EventTable.objects.get()))
    assert points(anna, bela) == [3, 1]


def test_one_card_alone_cannot_record_a_game(client, anna, bela):
    begin(client)
    scan(client, anna)
    assert "shown already" in text(scan(client, anna))
    assert "does not work" in text(client.get(url("own:home", "x" * 20), follow=True))
    press(client, send="")
    assert not EventTable.objects.exists()
    with pytest.raises(Refusal, match="stands twice"):
        claim(anna, anna)


def test_phone_never_gets_the_other_childs_page_or_token(client, anna, bela):
    replies = [begin(client, anna), scan(client, bela), scan(client, bela)]
    replies += [press(client, send=""), scan(client, bela), press(client, end="")]
    for reply in replies:
        assert reply.redirect_chain == [(RECORD, 302)]
        assert bela.pupil.token not in f"{reply.text} {reply.headers} {client.cookies}"
    assert "Your player code" in text(scan(client, bela))


def test_card_that_comes_too_late_neither_counts_nor_opens_its_page(client, clock, anna, bela):
    begin(client, anna)
    clock.shift(timedelta(minutes=31))
    assert "That took too long" in text(scan(client, bela))
    press(client, send="")
    assert not EventTable.objects.exists()


def test_scorekeepers_end_leads_to_the_cards_with_its_figures(client, season):
    phone = Phone(client)
    phone.resume("A: pass", "B: pass", "A:")
    phone.tap(do="concede", seat=0)
    form = re.search(rf'action="{RECORD}".*?</form>', phone.html, re.S)[0]
    fields = dict(re.findall(r'name="(\w+_\d)"\s+value="(\w+)"', form))
    cards = text(client.post(RECORD, fields, follow=True))
    assert "25&nbsp;km² Whoever had this: your card, please! (conceded) 25&nbsp;km²" in cards


@pytest.mark.parametrize("limit", ["MAX_SNAPSHOT_MEMORY", "MAX_SNAPSHOT_SECONDS"])
def test_photo_that_breaks_the_decoder_is_only_refused(client, anna, monkeypatch, limit):
    monkeypatch.setattr(f"vuk_league.scanning.isolation.{limit}", 0)
    begin(client)
    picture = io.BytesIO()
    segno.make(f"https://example.com/j/{anna.pupil.token}").save(picture, kind="png", scale=50)
    page = press(client, photo=SimpleUploadedFile("card.png", picture.getvalue()))
    assert "No player card was found" in text(page)


def test_cards_can_be_photographed(client, anna, bela):
    begin(client)
    blurred = press(client, photo=SimpleUploadedFile("card.jpg", b"\xff\xd8\xff no picture"))
    assert "No player card was found" in text(blurred)
    for player in bela, anna:
        press(client, photo=photo_of(player))
    press(client, send="")
    seats = EventTable.objects.values_list("seats__participant__pupil", "seats__land")
    assert set(seats) == {(bela.pupil_id, 32), (anna.pupil_id, 18)}


def test_card_revoked_before_sending_stops_the_game(client, anna, bela):
    begin(client, anna)
    scan(client, bela)
    Pupil.objects.filter(pk=bela.pupil_id).update(token="z" * 20)
    assert "does not work" in text(press(client, send=""))


def test_same_game_from_a_second_phone_is_one_but_a_rematch_is_another(clock, club, anna, bela):
    first = claim(anna, bela)
    assert first == claim(bela, anna, 18)
    assert add(anna, bela, 40) == claim(anna, bela, 40)
    clock.shift(timedelta(minutes=6))
    claims.confirm_claim(actor=SHELL, club=club, table=first)
    add(anna, bela, day=DAY)
    assert list(claims.claims_for(club)) == []
    assert claim(anna, bela).state == "claimed"


def test_only_so_many_games_of_one_child_wait(monkeypatch, anna, bela):
    monkeypatch.setattr(claims, "MAX_CLAIMS", 1)
    claim(anna, bela)
    with pytest.raises(Refusal, match="wait for the teacher already"):
        claim(anna, bela, 1)


def test_either_teacher_confirms_and_that_clubs_setting_decides(
    client, season, teacher, club, anna
):
    other_club = ClubFactory(manager=(other := UserFactory()))
    guest = make_individual(season, "Vendég Vali", club=other_club)
    acceptance.override_counting(actor=SHELL, club=other_club, games_count_at_once=False)
    table = claim(anna, guest)
    client.force_login(other)
    page = text(client.get(url("club:events", other_club)))
    assert (f"32 {anna.pupil.code} 18 Vendég Vali" in page, "Anna" in page) == (True, False)
    with pytest.raises(PermissionDenied):
        claims.confirm_claim(actor=SHELL, club=ClubFactory(), table=table)
    claims.confirm_claim(actor=other, club=other_club, table=table)
    assert (table.event.club, table.state) == (other_club, "waiting")
    with pytest.raises(Refusal, match="Somebody else"):
        claims.dismiss_claim(actor=teacher, club=club, table=table)


def test_dismissed_game_can_be_brought_back(client, teacher, club, anna, bela):
    client.force_login(teacher)
    client.post(url("club:claim", club, claim(anna, bela)), {"dismiss": ""})
    assert "Removed games (1) 32 Minta Anna" in text(client.get(url("club:day", club)))

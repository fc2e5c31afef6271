"""A log that was handed in is seen, is not lost unasked, and survives a harmless correction."""

import pytest
from django.urls import reverse

from tests.factories import DAY, make_individual, play, write
from tests.gamelogs.sample_logs import INVALID, VALID
from vuk_league.league.access import SHELL, Child
from vuk_league.league.gamelogs import card_editing, flags, submission
from vuk_league.league.gamelogs.catalogue import current_catalogue
from vuk_league.league.gamelogs.players import names_in
from vuk_league.league.models import GameLog, Opponent
from vuk_league.league.refusals import Refusal
from vuk_league.league.review.queue import Concern, tickets
from vuk_league.league.review.stakes import Stake

SWALLOW = "animal, 1 Ap, strength 2, bird, omnivore, flies"
DESCRIBED = f"""Players: A, B
Card: Fecske = {SWALLOW}
A: play Fecske; border Fecske; capture Fecske
End: A 27, B 23"""


@pytest.fixture
def bea(season, club):
    return make_individual(season, "Kiss Bea", club=club)


@pytest.fixture
def andras(season):
    return make_individual(season, "Nagy András")


def hand_in(player, text, **game):
    return submission.submit_log(actor=SHELL, pupil=player.pupil, text=text, seat=0, **game)


def test_rows_and_lists_link_to_the_log(client, season, club, teacher, organiser, bea, andras):
    row, theirs = play(bea, andras, 24, 26)
    log, other = hand_in(bea, VALID, row=row), hand_in(andras, INVALID, row=theirs)
    pages = {
        teacher: [
            reverse("club:pupil", args=[club.public_id, bea.pupil.public_id]),
            reverse("club:booklet", args=[club.public_id, row.booklet.serial]),
            reverse("club:logs", args=[club.public_id]),
        ],
        organiser: [
            reverse("desk:row", args=[row.public_id]),
            reverse("desk:player_rows", args=[bea.public_id]),
            reverse("desk:logs", args=[season.slug]) + "?only=checked",
        ],
    }
    for user, addresses in pages.items():
        client.force_login(user)
        for address in addresses:
            page = client.get(address).text
            assert (log.get_absolute_url() in page, other.public_id in page) == (True, False)
    assert other.public_id in client.get(reverse("desk:logs", args=[season.slug])).text


def test_replacing_a_checked_log_asks_first(client, club, teacher, bea, andras):
    row = write(bea, andras, 24, 26)
    checked = hand_in(bea, VALID, row=row)
    client.force_login(teacher)
    address = reverse("club:submit_log", args=[club.public_id, bea.pupil.public_id])
    form = {"text": INVALID, "seat": 0, "row": row.public_id, "confirm": 1}
    for stale in ({}, {"replace": "anotherlog"}):
        assert "deleted for good" in client.post(address, form | stale).text
        assert GameLog.objects.get() == checked
    client.post(address, form | {"replace": checked.public_id})
    assert GameLog.objects.get().status == "invalid"


def test_child_cannot_take_back_or_replace_a_log_under_review(client, organiser, bea, andras):
    row, child = write(bea, andras, 24, 26), Child(bea.pupil.token)
    log = hand_in(bea, INVALID, row=row)
    address = reverse("own:log", args=[child.token, log.public_id])
    assert "Take the log back" not in client.get(address).text
    assert "it has to stay" in client.post(address, follow=True).text
    with pytest.raises(Refusal, match="it has to stay"):
        submission.submit_log(actor=child, pupil=bea.pupil, text=VALID, seat=0, row=row)
    flags.dismiss_log(actor=organiser, log=log)
    client.post(address)
    assert not GameLog.objects.exists()


def test_log_whose_booklets_agree_comes_last_in_review(season, bea, andras):
    agreed = hand_in(bea, INVALID, row=play(bea, andras, 24, 26)[0])
    lone = hand_in(bea, INVALID, row=write(bea, make_individual(season), 24, 26))
    write(bea, [Opponent(andras.pupil.code, 90)], 90)
    *_, before, last = queue = tickets(season)
    assert (len(queue), last) == (3, (Concern.LOG, agreed.pk, Stake.NONE))
    assert before.subject == lone.pk


def test_stored_log_names_whom_the_reader_may_know(client, teacher, organiser, bea, andras):
    log = hand_in(bea, INVALID, row=write(bea, andras, 24, 26))
    code = str(andras.pupil.code)
    assert names_in(log, teacher) == names_in(log, Child(bea.pupil.token)) == ["Kiss Bea", code]
    client.force_login(organiser)
    page = client.get(log.get_absolute_url()).text
    assert "1. Nagy András: köröl" in page
    review = client.get(reverse("desk:review", args=[bea.season.slug])).text
    for text in (page, review):
        assert "Kiss Bea has 1 income" in text
        assert "P1 " not in text


def test_opponents_of_a_row_are_seated_by_their_lands(season, organiser, bea, andras):
    twin = make_individual(season, "Kiss Bea")
    row = write(bea, [Opponent(andras.pupil.code, 29), Opponent(twin.pupil.code, 31)], 30)
    log = hand_in(bea, "Players: A, B, C\nA: by-hand\nEnd: A 30, B 31, C 29", row=row)
    assert names_in(log, organiser) == ["Kiss Bea 1", "Kiss Bea 2", "Nagy András"]
    log = hand_in(bea, "Players: A, B, C\nA: pass", row=row)
    assert names_in(log, organiser) == ["Kiss Bea", "Opponent 1", "Opponent 2"]


def test_self_described_cards_stand_in_the_headline(client, teacher, bea, andras):
    log = hand_in(bea, DESCRIBED, row=write(bea, andras, 27, 23))
    client.force_login(teacher)
    page = client.get(log.get_absolute_url()).text
    assert "checked by the rules, with self-described cards" in page
    for text in (page, client.post(reverse("play:check"), {"text": DESCRIBED}).text):
        assert "if the cards are as the players described them" in text
        assert SWALLOW in text


@pytest.mark.parametrize(
    ("old", "new", "says", "status"),
    [
        ("omnivore", "insectivore", "No verdict changes", "checked"),
        ("strength 2", "strength 3", "Would break a rule", "invalid"),
    ],
)
def test_catalogue_change_is_previewed_truly(desk, run_jobs, bea, andras, old, new, says, status):
    hand_in(bea, DESCRIBED, row=write(bea, andras, 27, 23))
    card = {"name": "Fecske", "phrases": SWALLOW.replace(old, new)}
    sheet = {"text": f"név;adatok\nFecske;{card['phrases']}"}
    assert says in desk.post(reverse("desk:import_cards"), sheet).text
    preview = desk.post(reverse("desk:edit_card"), card)
    assert "1 game log will be checked again" in preview.text
    assert says in preview.text
    assert not current_catalogue().find("Fecske")
    desk.post(reverse("desk:edit_card"), card | {"previewed": preview.context["form"].summary})
    run_jobs()
    assert (GameLog.objects.get().status, GameLog.objects.get().described) == (status, [])


def test_card_in_everyday_words_is_found_when_it_joins_or_leaves(desk, run_jobs, bea, andras):
    game = {"played_on": DAY, "opponents": [andras.pupil.code]}
    hand_in(bea, "Bea és András\nBea: megveszi a Fecskét", **game)
    card_editing.save_card(actor=SHELL, name="Fecske", phrases=SWALLOW)
    run_jobs()
    assert GameLog.objects.get().verdict == "valid"
    assert "only in part" in desk.post(reverse("desk:remove_card"), {"card": "Fecske"}).text
    desk.post(reverse("desk:remove_card"), {"card": "Fecske", "confirm": 1})
    assert not current_catalogue().find("Fecske")

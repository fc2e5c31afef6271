from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from tests.events.tournaments import finish, make_tournament, pair, seat, tables_of
from tests.factories import (
    ClubFactory,
    cards,
    give_result,
    make_individual,
    make_team,
    members,
    next_year,
    play,
    record,
    send,
    transfer,
    write,
)
from tests.pages import at, confirm, seen, text, url
from tests.standings.derived import derived, points
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.events import prize_awards, prizes, qualifying, shortlists, tournaments
from vuk_league.league.events.progress import Progress
from vuk_league.league.models import Award, Disqualification, PublicLine
from vuk_league.league.parcels import gifts, marking
from vuk_league.league.privacy.consent import record_consent
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.refusals import Refusal
from vuk_league.league.review import disqualifying
from vuk_league.league.seasons import closing
from vuk_league.league.standings.derivation import rebuild
from vuk_league.printing import orders
from vuk_league.printing.contents import certificates

REASON = "Kitalált játszmákat írt."


def disqualify(entry, members=(), reason=REASON):
    return disqualifying.disqualify(actor=SHELL, entry=entry, reason=reason, members=members)


def lift(entry):
    return disqualifying.lift(actor=SHELL, entry=entry)


def ranked(season, division="individuals"):
    return [
        (line.rank, line.standing.player or line.standing.team)
        for line in closing.leaders(season, division, down_to=10)
    ]


@pytest.fixture
def cheat(season, club, anna):
    """First with 12 points and a level card, ahead of Anna."""
    player = make_individual(season, "Csaló Csaba", club=club)
    record(player, anna, wins=4)
    write(anna, player, 0, 50)
    return player


@pytest.fixture
def final(season):
    day = timezone.localdate() + timedelta(days=14)
    return make_tournament(season, None, [], name="Döntő", played_on=day)


def test_player_loses_rank_and_cards_and_lifting_restores_them(season, cheat, anna):
    marking.pack_awards(actor=SHELL, awards=list(cheat.pupil.awards.all()))
    before = derived()
    disqualify(cheat)
    assert (ranked(season), points(cheat), points(anna)) == ([(1, anna)], 0, 1)
    assert Award.objects.to_unpack().get().pupil == cheat.pupil
    lift(cheat)
    assert derived() == before
    assert not Disqualification.objects.exists()


def test_posted_card_is_listed_as_no_longer_earned(cheat):
    send(cheat)
    disqualify(cheat)
    assert Award.objects.to_note().get().pupil == cheat.pupil


def test_card_given_by_hand_goes_and_comes_back_with_the_rest(season, cheat):
    giving = {"actor": SHELL, "player": cheat, "card": season.award_rules.first(), "reason": "Jó."}
    kept, taken_back = gifts.give_card(**giving), gifts.give_card(**giving)
    gifts.take_gift_back(actor=SHELL, award=taken_back)
    disqualify(cheat)
    assert set(cards(cheat).values()) == {"withdrawn"}
    with pytest.raises(Refusal, match="is disqualified"):
        gifts.give_card(**giving)
    lift(cheat)
    assert (cards(cheat)[kept.key], cards(cheat)[taken_back.key]) == ("earned", "withdrawn")


def test_certificates_that_were_made_before_cannot_be_fetched(organiser, season, cheat):
    (job,) = orders.order_paper(actor=organiser, season=season, paper=orders.Paper.LEVELS)
    jobs.attach_file(job, name="a.pdf", content=b"%PDF", pupil_ids=[cheat.pupil_id])
    disqualify(cheat)
    assert "disqualified since" in orders.why_withheld(organiser, job)


def test_later_games_earn_the_opponent_points_and_the_player_none(cheat, bence):
    disqualify(cheat)
    play(bence, cheat)
    assert (points(cheat), points(bence)) == (0, 3)


def test_booklet_that_leaves_out_a_loss_no_longer_casts_doubt(cheat, anna, bence):
    write(cheat, anna, finished=True)
    write(bence, cheat)
    assert points(bence) == 1
    disqualify(cheat)
    assert points(bence) == 3


def test_next_season_starts_afresh_without_those_career_points(cheat, bence):
    again, rival = next_year(cheat, bence)
    record(again, rival, wins=3, on=again.season.starts_on)
    disqualify(cheat)
    assert (points(again), cards(again)) == (9, {"level-1": "withdrawn"})
    record(again, rival, wins=4, on=again.season.starts_on)
    assert again.pupil.awards.granted().get().season == again.season


def test_team_loses_only_the_games_of_a_disqualified_member(season, bence):
    team = make_team(season)
    cheat, honest, *_others = members(team)
    record(cheat, bence, wins=9)
    record(honest, bence, wins=4)
    disqualify(cheat)
    closing.close_season(actor=SHELL, season=season)
    assert (ranked(season, "teams"), points(team)) == ([(1, team)], 12)
    assert cards(honest) == {"level-1": "earned", "team-place": "earned"}
    assert set(cards(cheat).values()) == {"withdrawn"}


def test_member_who_is_not_disqualified_with_the_team_keeps_their_own(season, bence):
    team = make_team(season)
    cheat, honest, earlier, _fourth = members(team)
    for player in (cheat, honest, earlier):
        record(player, bence, wins=4)
    disqualify(earlier)
    before = derived()
    disqualify(team, [cheat])
    closing.close_season(actor=SHELL, season=season)
    assert ranked(season, "teams") == []
    assert not PublicLine.objects.filter(school=team.club.school).exists()
    assert (cards(cheat), cards(honest)) == ({"level-1": "withdrawn"}, {"level-1": "earned"})
    closing.reopen_season(actor=SHELL, season=season)
    lift(team)
    assert derived() == before


def test_closed_season_is_reopened_and_its_places_pass_on(desk, season, cheat, anna):
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="is closed"):
        disqualify(cheat)
    assert url("desk:reopen", season) in desk.get(at("disqualify", cheat.public_id)).text
    closing.reopen_season(actor=SHELL, season=season)
    disqualify(cheat)
    closing.close_season(actor=SHELL, season=season)
    everybody = season.players.all()
    printed = certificates.for_placings(season, everybody)
    assert [(each.name, each.achievement) for _id, each in printed] == [("Minta Anna", "Place 1")]
    assert certificates.for_levels(season, everybody) == []
    with pytest.raises(Refusal, match="is closed"):
        lift(cheat)


def test_tournament_prize_passes_to_the_next_and_back(desk, season, cheat, anna, bence):
    codes = [player.pupil.code for player in (cheat, bence, anna)]
    event = make_tournament(season, None, codes, table_size=3)
    give_result(seat(event, codes).tables.get(), 50, 30, 10)
    prizes.add_prize(actor=SHELL, event=event, card="Arany hiúz", first_place=1)
    prizes.give_prizes(actor=SHELL, event=event)

    def holders():
        return [award.pupil for award in prize_awards.awards_of(event).granted()]

    confirm(desk, at("disqualify", cheat.public_id), {"reason": REASON})
    assert holders() == [bence.pupil]
    assert [line.rank for line in Progress(event).standings] == [1, 2]
    assert [set(table) for table in tables_of(pair(event))] == [set(codes[1:])]
    lift(cheat)
    assert holders() == [cheat.pupil]


def test_team_that_is_left_alone_in_a_tournament_wins_its_prize(season):
    barred, honest = make_team(season), make_team(season)
    codes = [members(team)[0].pupil.code for team in (barred, honest)]
    event = make_tournament(season, None, codes)
    give_result(seat(event, codes).tables.get(), 30, 20)
    disqualify(barred)
    assert [(line.id, line.rank) for line in Progress(event).team_standings] == [(honest.pk, 1)]


def test_teams_prize_passes_its_disqualified_member_by(season):
    ours, theirs = members(make_team(season)), members(make_team(season))
    tables = [[ours[n].pupil.code, theirs[n].pupil.code] for n in (0, 1)]
    event = make_tournament(season, None, [*tables[0], *tables[1]])
    finish(seat(event, *tables))
    prizes.add_prize(actor=SHELL, event=event, card="Kupa", first_place=1, for_teams=True)
    prizes.give_prizes(actor=SHELL, event=event)
    disqualify(ours[0])
    assert prize_awards.awards_of(event).granted().get().pupil == ours[1].pupil


def test_player_may_enter_a_clubs_tournament_but_not_the_organisers(season, cheat, final):
    disqualify(cheat)
    assert Progress(make_tournament(season, cheat.club, [cheat.pupil.code])).staying
    with pytest.raises(Refusal, match="is disqualified"):
        tournaments.enter_players(actor=SHELL, event=final, players=[cheat.pupil.code])


def test_place_at_a_final_passes_on_and_lifting_gives_it_back(teacher, cheat, anna, final):
    shortlists.invite_top(actor=SHELL, event=final, division="individuals", places=1)
    his, hers = cheat.pupil.qualifiers.get(), anna.pupil.qualifiers.get()
    qualifying.answer(actor=teacher, qualifier=his, is_coming=True)
    assert disqualify(cheat) == ([his], [hers])
    assert not final.participants.exists()
    with pytest.raises(Refusal, match="no longer in this season"):
        qualifying.answer(actor=teacher, qualifier=his, is_coming=True)
    assert lift(cheat) == ([], [his])
    assert [each.state for each in his.shortlist.qualifiers.all()] == ["coming", "invited"]
    assert final.participants.get().pupil == cheat.pupil


def test_team_goes_to_its_final_without_a_disqualified_member(season, bence, final):
    team = make_team(season)
    cheat = members(team)[0]
    write(cheat, bence)
    shortlists.invite_top(actor=SHELL, event=final, division="teams", places=1)
    qualifying.answer(actor=SHELL, qualifier=team.qualifiers.get(), is_coming=True)
    disqualify(cheat)
    assert final.participants.count() == 3
    lift(cheat)
    assert final.participants.count() == 4
    disqualify(team)
    assert not final.participants.exists()


def test_public_and_child_see_no_reason_and_no_mark(client, season, cheat, anna):
    record_consent(actor=SHELL, pupils=[cheat.pupil, anna.pupil])
    disqualify(cheat)
    pages = [
        url("public:player", season, cheat),
        url("public:player", season, anna),
        url("public:table", season, "individuals"),
        url("own:home", cheat.pupil.token),
    ]
    for page in pages:
        response = client.get(page, headers={"accept-language": "en"})
        assert response.status_code == 200
        assert "Kitalált" not in response.text
        assert "disqualif" not in response.text.lower()
    assert "Your teacher can tell you more" in response.text


def test_club_is_told_by_a_mail_without_name_or_reason(
    client, teacher, cheat, run_jobs, mailoutbox
):
    disqualify(cheat)
    lift(cheat)
    disqualify(cheat)
    run_jobs()
    assert ["lifted" in mail.subject for mail in mailoutbox] == [False, True, False]
    sent = " ".join(mail.subject + mail.body for mail in mailoutbox)
    assert not any(secret in sent for secret in ("Csaba", "Kitalált", str(cheat.pupil.code)))
    client.force_login(teacher)
    assert REASON in text(client.get(url("club:pupil", cheat.club, cheat.pupil)))


def test_next_club_does_not_read_the_reason(client, teacher, cheat):
    disqualify(cheat)
    transfer(cheat.pupil, ClubFactory(manager=teacher))
    client.force_login(teacher)
    page = client.get(url("club:pupil", cheat.pupil.club, cheat.pupil))
    assert REASON not in page.text
    for actor, reason in ((teacher, None), (SHELL, REASON)):
        (held,) = pupil_data(actor=actor, pupil=cheat.pupil)["seasons"]
        assert held["disqualification"]["reason"] == reason


def test_erasure_takes_the_reason_and_leaves_the_tables(season, cheat, anna):
    team = make_team(season, names=["Minta Dorka", None, None, None])
    disqualify(team, reason="Dorka írta mind a négy füzetet.")
    disqualify(cheat)
    erase_pupils(actor=SHELL, pupils=[cheat.pupil, members(team)[0].pupil])
    rebuild(season)
    assert ranked(season) == [(1, anna)]
    teams, own = Disqualification.objects.order_by("pk").values_list("reason", flat=True)
    assert ("Dorka" in teams, "füzetet" in teams, own) == (False, True, "")


def test_only_an_organiser_disqualifies_and_lifts(teacher, cheat):
    with pytest.raises(PermissionDenied):
        disqualifying.disqualify(actor=teacher, entry=cheat, reason=REASON)
    disqualify(cheat)
    with pytest.raises(PermissionDenied):
        disqualifying.lift(actor=teacher, entry=cheat)


def test_it_takes_a_reason_and_an_approved_registration(season, cheat):
    with pytest.raises(Refusal, match="Say why"):
        disqualify(cheat, reason=" ")
    with pytest.raises(Refusal, match="Refuse it instead"):
        disqualify(make_individual(season, approved=False))


def test_pages_preview_each_step_and_take_none_twice(desk, cheat, run_jobs, mailoutbox):
    page, typed = at("disqualify", cheat.public_id), {"reason": REASON}
    assert page in desk.get(url("desk:player_rows", cheat)).text
    preview = desk.post(page, typed)
    assert "1. szintkártya: withdrawn" in text(preview)
    run_jobs()
    assert (points(cheat), mailoutbox) == (12, [])
    typed["seen"] = seen(preview)
    assert REASON in text(desk.post(page, typed, follow=True))
    assert "done already" in text(desk.post(page, typed, follow=True))

    page = at("lift", cheat.public_id)
    typed = {"seen": seen(desk.get(page))}
    assert points(cheat) == 0
    desk.post(page, typed)
    assert points(cheat) == 12
    assert "lifted already" in text(desk.post(page, typed, follow=True))


def test_teams_page_offers_its_present_members_ticked(desk, season):
    team = make_team(season)
    page = at("disqualify_team", team.public_id)
    assert page in desk.get(url("desk:team_rows", team)).text
    assert desk.get(page).text.count(" checked") == 4
    confirm(desk, page, {"reason": REASON, "members": [members(team)[0].public_id]})
    assert [each.is_disqualified for each in members(team)] == [True, False, False, False]

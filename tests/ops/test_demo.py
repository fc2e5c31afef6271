import pytest

from vuk_league.league.models import Award, Player, School, Verdict
from vuk_league.ops.demo import league


@pytest.mark.thorough
def test_demo_has_a_believable_season_and_working_sign_ins(db, clock, client):
    league.build()
    assert School.objects.count() == 30
    assert 200 < Player.objects.filter(season__closed_at=None).count() < 500
    assert Player.objects.filter(admission="pending").exists()
    statuses = set(Verdict.objects.values_list("status", flat=True))
    assert statuses >= {"confirmed", "unwitnessed", "doubted", "held"}
    assert {award.state for award in Award.objects.all()} == set(Award.State)
    masters = Award.objects.granted().filter(kind="master").values_list("pupil", "prize_card")
    assert all(card for _pupil, card in masters)
    assert len(set(masters)) == len(masters) > len({pupil for pupil, _card in masters})
    assert Award.objects.on_hold().in_parcels().exists()
    for email in (league.ORGANISER, league.TEACHER):
        assert client.login(email=email, password=league.PASSWORD)

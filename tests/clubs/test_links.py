"""What becomes of links: a child's when an adult leaves, and an offer's once it is used."""

from datetime import date

import pytest
from django.test import Client

from tests.factories import ClubFactory, UserFactory, make_individual
from tests.pages import text, url
from vuk_league.league.access import SHELL
from vuk_league.league.clubs import managers
from vuk_league.league.pupils import transfers
from vuk_league.league.pupils.merging import merge_pupils


def opens(pupil):
    return Client().get(f"/j/{pupil.token}").status_code == 200


@pytest.mark.parametrize("renews", [False, True])
@pytest.mark.parametrize("way", ["removed", "leaves", "handed over"])
def test_childrens_links_are_replaced_on_request(desk, season, club, teacher, anna, way, renews):
    child = make_individual(season, club=club).pupil
    club.managers.add(UserFactory())
    if way == "leaves":
        desk.force_login(teacher)
    assert "copied still open" in text(desk.get(url("club:details", club)))
    form = {"renews_links": "on"} if renews else {}
    if way == "handed over":
        desk.post(url("club:details", club), form | {"invite": "", "hand_over": "on"})
    else:
        desk.post(url("club:remove_manager", club, teacher), form)
    assert not club.managers.contains(teacher)
    assert (opens(child), opens(anna.pupil)) == (not renews, True)


def test_they_can_be_replaced_later_with_those_of_merged_records(desk, season, club):
    child, twin = (make_individual(season, club=club).pupil for _ in range(2))
    merge_pupils(actor=SHELL, keep=child, duplicate=twin)
    desk.post(url("club:renew_links", club))
    assert (opens(child), opens(twin)) == (False, False)


def test_a_used_invitation_leads_its_holder_to_the_club(client, club):
    colleague, link = UserFactory(), url("club:join", managers.invite(actor=SHELL, club=club).token)
    client.force_login(colleague)
    client.post(link)
    assert "You look after this club already." in text(client.get(link, follow=True))
    assert "just sign in" in text(Client().get(link))
    managers.remove_manager(actor=SHELL, club=club, manager=colleague)
    assert client.get(link).status_code == 404


@pytest.mark.parametrize(("day", "can_edit"), [(date(2027, 3, 1), True), (date(2027, 7, 1), False)])
def test_the_new_club_is_asked_for_the_class_only_if_it_can_give_it(
    client, teacher, club, season, clock, day, can_edit
):
    former = UserFactory()
    pupil = make_individual(season, club=ClubFactory(manager=former)).pupil
    clock.move_to(day)
    link = url("club:receive_pupil", transfers.offer_pupil(actor=SHELL, pupil=pupil).token)
    client.force_login(teacher)
    page = client.post(link, {"club": club.public_id}, follow=True).text
    assert ("check the class" in page, 'name="class_label"' in page) == (can_edit, can_edit)

    assert client.get(link).url == url("club:pupil", club, pupil)
    client.force_login(former)
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("is_set_up", [True, False])
def test_no_mail_is_promised_where_none_is_sent(desk, settings, is_set_up):
    settings.MAIL_IS_SET_UP = is_set_up
    page = text(desk.get(url("club:details", ClubFactory())))
    assert ("Mail goes here" in page, "sends no mail" in page) == (is_set_up, not is_set_up)

from contextlib import suppress
from threading import Event

import pytest
from django.db import connection

from tests.at_once import at_once
from tests.factories import UserFactory
from vuk_league.league import lock
from vuk_league.league.accounts import api_tokens, staff
from vuk_league.league.clubs import managers
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Duty
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings.derivation import derive


def test_step_of_a_use_case_runs_only_under_the_lock(season):
    with write_lock():
        with write_lock():
            derive(season, [])
        derive(season, [])
    with pytest.raises(AssertionError, match="write lock"):
        derive(season, [])


def test_each_holder_leaves_a_new_revision_unless_it_is_rolled_back(season):
    first = lock.revision()
    with suppress(ZeroDivisionError), write_lock():
        raise ZeroDivisionError
    assert lock.revision() == first
    with write_lock():
        pass
    assert lock.revision() not in ("", first)


def test_accounts_tokens_and_invitations_leave_the_lock_alone(season, organiser, teacher, club):
    before = lock.revision()
    api_tokens.create_token(actor=teacher, name="Honlap")
    kept, revoked = (managers.invite(actor=teacher, club=club) for _ in range(2))
    managers.revoke_invitation(actor=teacher, invitation=revoked)
    managers.accept_invitation(actor=UserFactory(), token=kept.token)
    typist, _path = staff.appoint(
        actor=organiser, email="uj@example.com", name="Új Ubul", language="hu", duty=Duty.TYPIST
    )
    staff.change_duty(actor=organiser, user=typist, duty=None)
    assert (lock.revision(), club.managers.count()) == (before, 2)


def test_invitation_lets_one_in_when_two_come_at_once(transactional_db, teacher, club):
    token = managers.invite(actor=teacher, club=club).token

    def accept(user):
        with suppress(Refusal):
            return managers.accept_invitation(actor=user, token=token)

    assert at_once(accept, [UserFactory(), UserFactory()]).count(club) == 1
    assert club.managers.count() == 2


def test_long_work_lets_a_request_in(transactional_db, monkeypatch):
    monkeypatch.setattr(lock._Turns, "WORK_SECONDS", 0.05)
    has_begun, is_served = Event(), Event()

    def work():
        while not is_served.is_set():
            with write_lock():
                has_begun.set()
                is_served.wait(0.5)

    def request():
        has_begun.wait()
        try:
            with lock.impatiently(), write_lock():
                return connection.in_atomic_block
        finally:
            is_served.set()

    assert at_once(lambda act: act(), [work, request]) == [None, True]

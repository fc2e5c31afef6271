"""A list that is being mended is kept, but only for its owner and not for long."""

from datetime import timedelta

import pytest
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse
from django.utils import timezone

from tests.factories import make_individual
from tests.registration.forms import Fields, confirming
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.backup.format import tables_at
from vuk_league.league.models import ListDraft, Pupil
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.registration import drafts

TWO = "Minta Anna 7.a\nPélda Bence 7.a"


@pytest.fixture
def url(client, teacher, club, season):
    client.force_login(teacher)
    return reverse("club:register", args=[club.public_id])


@pytest.fixture
def address(client, url):
    """Of a preview in which a name has been mended."""
    preview = client.post(url, {"text": TWO}, follow=True)
    return client.post(url, Fields(preview).values | {"name-0": "Minta Hanna"}).url


def test_mends_are_there_at_the_previews_address_and_offered_on_the_form(client, url, address):
    assert Fields(client.get(address)).values["name-0"] == "Minta Hanna"
    assert f"draft={ListDraft.objects.get().public_id}" in client.get(url).text
    assert "(Minta Hanna…)" in client.get(url).text


def test_nobody_else_opens_it_not_even_an_organiser(client, organiser, url, address):
    client.force_login(organiser)
    assert "Hanna" not in client.get(address, follow=True).text
    client.post(url, {"discard": ListDraft.objects.get().public_id})
    assert ListDraft.objects.exists()


def test_it_goes_when_it_is_sent_or_deleted(client, url, address):
    client.post(url, confirming(client.get(address)))
    assert "has been sent" in client.get(address, follow=True).text
    client.post(url, {"text": "Fa Ede 8.a"})
    client.post(url, {"discard": ListDraft.objects.get().public_id})
    assert not ListDraft.objects.exists()


def test_it_expires_but_an_open_page_can_still_be_sent(client, url, address, run_jobs):
    preview = client.get(address)
    ListDraft.objects.update(saved_at=timezone.now() - drafts.MAX_AGE - timedelta(seconds=1))
    assert "no longer kept" in client.get(address, follow=True).text
    jobs.enqueue("drafts", {})
    run_jobs()
    assert not ListDraft.objects.exists()
    client.post(url, confirming(preview))
    assert [pupil.name for pupil in Pupil.objects.all()] == ["Minta Hanna", "Példa Bence"]


def test_it_goes_with_an_erasure(season, club, address):
    erase_pupils(actor=SHELL, pupils=[make_individual(season, "Példa Bence", club=club).pupil])
    assert not ListDraft.objects.exists()


def test_no_backup_holds_it(db):
    tables = tables_at(MigrationLoader(None).graph.leaf_nodes())
    assert Pupil._meta.db_table in tables
    assert ListDraft._meta.db_table not in tables


def test_only_the_latest_few_are_kept(client, url):
    for _ in range(drafts.MAX_DRAFTS + 1):
        client.post(url, {"text": TWO})
    assert ListDraft.objects.count() == drafts.MAX_DRAFTS


def test_stale_tab_does_not_send_pupils_that_it_never_showed(client, url, address):
    stale = client.get(address)
    for _twice in range(2):
        client.post(url, Fields(stale).values | {"more": "Fa Ede 8.a"})
    preview = client.post(url, confirming(stale), follow=True)
    assert "Not sent yet" in preview.text
    assert preview.text.count('value="Fa Ede"') == 1

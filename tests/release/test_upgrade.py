"""A release's league is the same league after `migrate`, and after a restore of its backup."""

import pytest
from django.conf import global_settings
from django.db.models import Count
from django.urls import is_valid_path

from tests.release.asking import answers, command, differences, organiser_client, status_of
from tests.release.corrections import unintended
from tests.release.interfaces import celery_tasks
from tests.release.stored_rows import BOOKKEEPING, layout, rows_now, rows_then
from tests.release.upgrading import migrate, restore
from vuk_league import settings as real_settings
from vuk_league.league.access import SHELL
from vuk_league.league.models import Booklet, Job, Parcel, Proposal, Season, UnscreenedSeason
from vuk_league.league.seasons.opening import start_season

# A restore must neither sign anybody in nor send a mail twice.
NOT_BACKED_UP = {"django_session", "league_job", "league_jobfile", "league_jobfile_pupils"}


def lost_facts(release, *, but=frozenset()):
    lost = []
    for table, columns in layout(release).items():
        if table not in BOOKKEEPING | but:
            key = next(iter(columns))
            then, now = rows_then(release, table, columns), rows_now(table, columns)
            lost += differences({it[key]: it for it in then}, {it[key]: it for it in now}, table)
    return unintended(lost)


def changed_answers(release, recorded):
    return unintended(differences(recorded, answers(release, recorded)))


def changed_history(release):
    recorded, tables = release.read("history"), layout(release)
    return differences(recorded, {table: rows_now(table, tables[table]) for table in recorded})


class KeptEitherWay:
    not_kept = frozenset()

    def test_every_stored_fact_is_kept(self, release):
        assert lost_facts(release, but=self.not_kept) == []

    def test_tables_awards_and_history_are_as_recorded(self, release):
        assert changed_answers(release, release.read("answers")) == []
        assert changed_history(release) == []

    def test_rebuild_changes_no_table_award_or_history(self, release):
        for season in release.read("league")["open_seasons"]:
            command("rebuild", "--season", season)
        assert changed_answers(release, release.read("answers")) == []
        assert changed_history(release) == []

    def test_team_named_after_a_pupil_is_public_under_a_neutral_name(self, release, client):
        table = client.get("/leaderboards/teams.json").json()["results"]
        assert [line["name"] for line in table] == ["Hiúzok", "Csapat"]
        assert client.get("/leaderboards/teams.json?q=kata").json()["count"] == 0
        assert "/desk/clubs/team-names/" in organiser_client(release).get("/desk/").text

    def test_stored_rows_get_their_sources_and_the_open_season_is_derived_again(self, release):
        (booklet,) = Booklet.objects.exclude(former_code=None)
        assert booklet.player.pupil.duplicates.get().code == booklet.former_code
        for proposal in Proposal.objects.all():
            assert len(proposal.unchanged) == proposal.booklet.rows.count()
        job = Job.objects.get(kind="rebuild")
        assert job.params == {"seasons": [booklet.player.season_id]}

    def test_stored_seasons_wait_to_be_screened(self, release):
        assert UnscreenedSeason.objects.count() == Season.objects.count() > 0

    def test_next_season_does_not_take_over_the_former_default_ruling(self, release):
        last = Season.objects.first()
        new = start_season(actor=SHELL, name=f"{last.first_year + 1}/{last.first_year + 2}")
        assert last.rulings == new.rulings | {"weaker_attacker": "dies"}
        assert "weaker_attacker" not in new.rulings

    def test_packed_and_posted_cards_are_in_parcels(self, release):
        parcels = Parcel.objects.annotate(cards=Count("awards")).order_by("posted_at")
        posted = parcels.posted().values_list("recipient", "tracking", "cards")
        assert list(posted) == [("Példa Éva", "RL000000001HU", 5), ("Próba Győző", "", 1)]
        waiting = parcels.to_post().values_list("address", "cards")
        assert list(waiting) == [("9999 Mintafalva, Fő tér 2.", 3)]

    def test_printed_booklet_is_still_found(self, release):
        booklet = release.read("league")["booklet"]
        page = organiser_client(release).get(booklet["path"], follow=True)
        assert page.status_code == 200
        assert str(booklet["serial"]) in page.text

    @pytest.mark.parametrize("link", ["path", "merged_path"])
    def test_printed_link_opens_the_childs_page(self, release, client, link):
        child = release.read("league")["child"]
        page = client.get(child[link], follow=True)
        assert page.status_code == 200
        assert child["alias"] in page.text

    def test_password_and_second_factor_sign_in(self, release, client, settings):
        usual = global_settings.PASSWORD_HASHERS
        settings.PASSWORD_HASHERS = getattr(real_settings, "PASSWORD_HASHERS", usual)
        organiser = release.read("league")["organiser"]
        credentials = {"login": organiser["email"], "password": organiser["password"]}
        challenge = client.post("/accounts/login/", credentials)
        assert (challenge.status_code, client.get("/desk/").status_code) == (302, 302)
        client.post(challenge.url, {"code": organiser["totp_code"]})
        assert client.get("/desk/").status_code == 200

    def test_token_works_and_a_write_is_still_done_only_once(self, release, client):
        league = release.read("league")
        retry = league["retry"]

        def send(key, path, body):
            headers = {"Authorization": f"Bearer {league['api_token']}", "Idempotency-Key": key}
            return client.post(path, body, content_type="application/json", headers=headers)

        again = send(retry["key"], retry["path"], retry["body"])
        assert differences(retry["reply"], again.json()) == []
        school = {"name": "Új Iskola", "settlement": "Újfalu", "county": "pest"}
        assert send("new", "/api/v1/schools/", school).status_code == 201


@pytest.mark.thorough
@pytest.mark.usefixtures("league")
@pytest.mark.parametrize("arrival", [restore], indirect=True)
class TestRestored(KeptEitherWay):
    not_kept = NOT_BACKED_UP


@pytest.mark.thorough
@pytest.mark.usefixtures("league")
@pytest.mark.parametrize("arrival", [migrate], indirect=True)
class TestMigrated(KeptEitherWay):
    def test_every_route_stays_or_redirects(self, release):
        client, routes = organiser_client(release), release.read("routes")
        assert [it["pattern"] for it in routes if not is_valid_path(it["path"])] == []
        then = {it["path"]: it["status"] for it in routes}
        assert differences(then, {path: status_of(client, path) for path in then}) == []

    def test_pending_jobs_of_every_kind_get_done(self, release, settings, tmp_path, mailoutbox):
        settings.BACKUP_DIR = tmp_path
        run_job = celery_tasks()["vuk_league.run_job"]
        columns = layout(release)["league_job"]
        for _ in range(2):  # a reminder queues mail
            for job in rows_now("league_job", columns):
                run_job(job["id"])

        assert [it for it in rows_now("league_job", columns) if it["state"] != "done"] == []
        recorded, client = release.read("jobs"), organiser_client(release)
        assert sorted(mail.to[0] for mail in mailoutbox) == recorded["mail_to"]
        assert changed_answers(release, recorded["answers"]) == []
        assert len(list(tmp_path.glob("daily-*.zip"))) == 1
        for path in recorded["files"]:
            assert client.get(path, follow=True).getvalue().startswith(b"%PDF"), path

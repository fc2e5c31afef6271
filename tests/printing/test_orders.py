from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone, translation

from tests.factories import ClubFactory, make_individual, make_team, members, play
from tests.printing import reading
from vuk_league.league import links
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import check_in, issuing
from vuk_league.league.models import Booklet, Job, League, Pupil, ReturnDeadline
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing
from vuk_league.printing import jobs, orders
from vuk_league.printing.orders import Paper


@pytest.fixture
def finish(run_jobs):
    def finish(ordered):
        run_jobs()
        (job,) = ordered
        job.refresh_from_db()
        assert (job.state, job.error) == ("done", "")
        return job

    return finish


def pdf_of(job):
    return bytes(job.file.content)


def named_in(job):
    return {pupil.name for pupil in job.file.pupils.all()}


def serials(ordered):
    ids = [pk for job in ordered for pk in orders.Order.of(job).booklet_ids]
    return [Booklet.objects.get(pk=pk).serial for pk in ids]


def serial_of(player):
    return player.booklets.last().serial


def change_pupil(player, **values):
    Pupil.objects.filter(pk=player.pupil_id).update(**values)


def test_a_booklet_holds_the_leagues_records_in_hungarian(season, club, teacher, finish, settings):
    settings.SITE_URL = "https://liga.example.hu"
    League.change(organiser_name="Minta Kiadó", return_address="Erdő utca 5.")
    season.deadlines.all().delete()
    for day in (date(2026, 11, 15), date(2027, 5, 31)):
        ReturnDeadline.objects.create(season=season, due_on=day)
    player = make_individual(season, "Szűcs Győző", club=club)
    play(player, make_individual(season))
    follow_up = issuing.issue_next_booklet(actor=teacher, player=player)

    job = finish(orders.order_booklets(actor=teacher, season=season, club=club))

    pages = reading.page_texts(pdf_of(job))
    assert len(pages) == 12
    for fact in ("Szűcs Győző", player.pupil.alias, str(club.school), "8.a", "Egyéni"):
        assert fact in pages[0]
    assert "Eddig 3 pontod van. Gyűjts még 7 pontot!" in pages[10]
    assert "Minta Kiadó Erdő utca 5." in pages[11]
    assert "2027. május 31." in pages[11]
    assert "november" not in pages[11]
    assert reading.qr_codes(pdf_of(job), 0) == [links.booklet_url(follow_up)]
    identity = f"VUK20{player.booklets.last().serial}"
    assert reading.qr_codes(pdf_of(job), 11) == [identity, links.pupil_url(player.pupil)]
    assert (job.done, job.total, job.file.name) == (1, 1, "fuzetek-2026-27.pdf")
    assert named_in(job) == {"Szűcs Győző"}


def test_a_clubs_booklets_come_team_by_team_in_hungarian_order(season, club, teacher, finish):
    make_individual(season, "Aba Ede", club=club)
    make_individual(season, "Váró Vera", club=club, approved=False)
    make_individual(season, "Idegen Ida")
    make_team(season, "Sasok", club=club, names=["Ödön", "Csaba", "Oszkár", "Cukor"])
    job = finish(orders.order_booklets(actor=teacher, season=season, club=club))
    covers = reading.page_texts(pdf_of(job))[::12]
    names = ["Cukor", "Csaba", "Oszkár", "Ödön", "Aba Ede"]
    assert all(name in cover for name, cover in zip(names, covers, strict=True))
    assert ["Sasok" in cover for cover in covers] == [True] * 4 + [False]


def test_booklets_can_be_ordered_for_a_team_or_a_player(season, club, teacher):
    team, _ = make_team(season, club=club), make_team(season, club=club)
    player = make_individual(season, club=club)

    def order(only):
        return serials(orders.order_booklets(actor=teacher, season=season, club=club, only=only))

    assert sorted(order(team)) == sorted(map(serial_of, members(team)))
    assert order(player) == [serial_of(player)]
    with pytest.raises(Refusal):
        order(make_team(season))


def test_a_booklet_is_printed_once_collected_and_a_reprint_keeps_its_serial(
    season, club, teacher, finish
):
    def order(**options):
        return orders.order_booklets(actor=teacher, season=season, club=club, **options)

    first = make_individual(season, club=club)
    job = finish(order())
    assert first.booklets.get().printed_at is None
    orders.collect(actor=teacher, job=job)
    with pytest.raises(Refusal, match="have been printed"):
        order(only_unprinted=True)
    latecomer = make_individual(season, club=club)
    assert serials(order(only_unprinted=True)) == [serial_of(latecomer)]
    assert serials(order(only=first)) == serials([job])


@pytest.mark.parametrize(("lost", "state"), [(False, "issued"), (True, "lost")])
def test_a_follow_up_or_replacement_gets_a_new_serial(season, club, teacher, lost, state):
    player = make_individual(season, club=club)
    ordered = orders.order_next_booklets(
        actor=teacher, season=season, club=club, booklets=player.booklets.all(), last_is_lost=lost
    )
    old, new = player.booklets.all()
    assert serials(ordered) == [new.serial] != [old.serial]
    assert old.state == state


def test_a_booklet_that_is_back_is_not_printed_again(season, club, teacher):
    sent, kept = make_individual(season, club=club), make_individual(season, club=club)
    check_in.receive_booklet(actor=SHELL, booklet=sent.booklets.get())
    ordered = orders.order_booklets(actor=teacher, season=season, club=club)
    assert serials(ordered) == [serial_of(kept)]


def test_a_large_season_is_split_into_files(season, organiser, monkeypatch):
    monkeypatch.setattr(orders, "BOOKLETS_PER_FILE", 3)
    players = members(make_team(season))
    ordered = orders.order_booklets(actor=organiser, season=season)
    assert [orders.Order.of(job).label for job in ordered] == ["Booklets (1/2)", "Booklets (2/2)"]
    assert sorted(serials(ordered)) == sorted(map(serial_of, players))


def test_a_teacher_orders_only_for_their_own_club(season, club, teacher):
    stranger = make_individual(season)
    asked = {"actor": teacher, "season": season}
    for forbidden in (
        lambda: orders.order_booklets(**asked),
        lambda: orders.order_booklets(**asked, club=stranger.club),
        lambda: orders.order_next_booklets(**asked, club=club, booklets=stranger.booklets.all()),
        lambda: orders.order_paper(**asked, paper=Paper.CODES, club=stranger.club),
        lambda: orders.order_paper(**asked, paper=Paper.PRIVATE_TABLES),
        lambda: orders.order_paper(**asked, paper=Paper.PRIVATE_TABLES, club=club),
    ):
        with pytest.raises(PermissionDenied):
            forbidden()
    assert not Job.objects.filter(kind="print").exists()


def test_a_pupil_who_has_moved_is_on_none_of_the_old_clubs_papers(season, club, teacher, finish):
    def order():
        return orders.order_paper(actor=teacher, paper=Paper.CODES, season=season, club=club)

    make_individual(season, "Maradó Márk", club=club)
    leaver = make_individual(season, "Távozó Tas", club=club)
    before = finish(order())
    change_pupil(leaver, club=ClubFactory())
    with pytest.raises(Refusal, match="has left the club"):
        orders.collect(actor=teacher, job=before)
    assert "Távozó" not in reading.whole_text(pdf_of(finish(order())))


def test_the_sheet_of_codes_lists_each_player(season, club, teacher, finish):
    team = make_team(season, "<b>Sasok</b>", club=club)
    job = finish(orders.order_paper(actor=teacher, paper=Paper.CODES, season=season, club=club))
    text = reading.whole_text(pdf_of(job))
    for player in members(team):
        assert f"{player.pupil.name} 5.a <b>Sasok</b> {player.pupil.code}" in text
        assert str(serial_of(player)) in text
    assert len(named_in(job)) == 4


def test_the_spare_log_is_one_sheet_in_the_language_asked_for(season, club, teacher, finish):
    ordered = orders.order_paper(
        actor=teacher, paper=Paper.LOG_SHEET, season=season, club=club, language="en"
    )
    pdf = pdf_of(finish(ordered))
    front, back = reading.page_texts(pdf)
    assert "Players:" in front
    assert "Round" in back
    assert reading.page_sizes_mm(pdf) == {(210, 297)}


def test_a_level_earns_a_certificate(season, club, teacher, finish):
    def order():
        return orders.order_paper(actor=teacher, paper=Paper.LEVELS, season=season, club=club)

    winner, loser = (make_individual(season, name, club=club) for name in ("Győző", "Örs"))
    with pytest.raises(Refusal, match="Nobody has reached a level"):
        order()
    for _ in range(4):
        play(winner, loser)
    job = finish(order())
    (page,) = reading.page_texts(pdf_of(job))
    for fact in ("Oklevél", "Győző", "10 pontért", winner.pupil.awards.get().card, "2026/27"):
        assert fact in page
    assert named_in(job) == {"Győző"}


def test_the_top_places_earn_certificates_once_the_season_is_closed(season, organiser, finish):
    def order():
        return orders.order_paper(actor=organiser, paper=Paper.PLACINGS, season=season)

    scorer = members(make_team(season, "Sasok", names=["Gólos", "Béla", "Cili", "Dani"]))[0]
    for name, land in (("Első", 50), ("Második", 45), ("Harmadik", 40), ("Negyedik", 35)):
        play(make_individual(season, name), scorer, land, 50 - land)
    with pytest.raises(Refusal, match="when the season closes"):
        order()
    closing.close_season(actor=SHELL, season=season)
    job = finish(order())
    text = reading.whole_text(pdf_of(job))
    assert named_in(job) == {"Első", "Második", "Harmadik", "Gólos"}
    assert "3. helyezés az egyéni versenyben" in text
    assert "1. helyezés a csapatversenyben Sasok" in text


def test_the_tables_to_publish_name_only_those_with_consent(season, organiser, finish):
    def tables(paper):
        return finish(orders.order_paper(actor=organiser, paper=paper, season=season))

    shown, hidden = make_individual(season, "Nyílt Nóra"), make_individual(season, "Titkos Tőzike")
    change_pupil(shown, consented_at=timezone.now())
    make_team(season, "Sasok")
    play(hidden, shown)

    public = tables(Paper.PUBLIC_TABLES)
    text = reading.whole_text(pdf_of(public))
    assert f"1. {hidden.pupil.alias} Baranya 3 1 25 1 1" in text
    assert f"2. Nyílt Nóra {shown.club.school}" in text
    assert "1. Sasok" in text
    assert "nem végleges" in text
    assert "Titkos" not in text
    assert hidden.club.school.name not in text
    assert named_in(public) == {"Nyílt Nóra"}

    private = tables(Paper.PRIVATE_TABLES)
    assert "1. Titkos Tőzike" in reading.whole_text(pdf_of(private))
    assert named_in(private) == {"Nyílt Nóra", "Titkos Tőzike"}

    change_pupil(shown, consented_at=None)
    with pytest.raises(Refusal, match="consent was withdrawn"):
        orders.collect(actor=organiser, job=public)


@pytest.mark.parametrize(("language", "reason"), [("en", "nobody to print"), ("hu", "Nincs kinek")])
def test_a_failure_is_explained_in_the_language_of_who_ordered(
    season, organiser, run_jobs, language, reason
):
    player = make_individual(season)
    with translation.override(language):
        (job,) = orders.order_booklets(actor=organiser, season=season)
    change_pupil(player, name="", erased_at=timezone.now())
    run_jobs()
    job.refresh_from_db()
    assert job.state == "failed"
    assert reason in job.error


def test_a_job_run_twice_gives_the_same_booklets(season, organiser, finish):
    make_individual(season)
    job = finish(orders.order_booklets(actor=organiser, season=season, only_unprinted=True))
    first = reading.page_texts(bytes(orders.collect(actor=organiser, job=job).content))
    jobs.run(job)
    assert reading.page_texts(bytes(orders.collect(actor=organiser, job=job).content)) == first
    assert Booklet.objects.count() == 1

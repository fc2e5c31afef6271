import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import ClubFactory, make_individual, transfer
from tests.pages import at, text, url
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.booklets import by_post, check_in, issuing
from vuk_league.league.models import Booklet, BookletParcel, Club, Job
from vuk_league.league.parcels import booklets
from vuk_league.league.privacy.erasure import erase_pupils
from vuk_league.league.privacy.export import pupil_data
from vuk_league.league.pupils.merging import merge_pupils
from vuk_league.league.refusals import Refusal
from vuk_league.league.seasons import closing, opening
from vuk_league.printing import orders


@pytest.fixture
def pupils(season, club):
    by_post.offer_by_post(actor=SHELL, season=season, is_offered=True)
    return [make_individual(season, name, club=club) for name in ("Postás Anna", "Postás Bence")]


@pytest.fixture
def asked(pupils):
    return ask(*pupils)


@pytest.fixture
def packed(asked):
    return pack(asked)


@pytest.fixture
def shop(client, packer):
    client.force_login(packer)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def ask(*players, actor=SHELL, language="hu"):
    return by_post.ask_for_booklets(
        actor=actor,
        club=players[0].club,
        season=players[0].season,
        serials=[player.booklets.last().serial for player in players],
        language=language,
    )


def pack(parcel):
    booklets.pack_booklets(actor=SHELL, parcel_ids=[parcel.public_id])
    parcel.refresh_from_db()
    return parcel


def post(parcel, tracking="", **options):
    return booklets.post_booklets(actor=SHELL, tracking={parcel.public_id: tracking}, **options)


def owners(parcel):
    return sorted(parcel.booklets.values_list("player__pupil__name", flat=True))


def made(parcel, actor=SHELL):
    """A finished job, without the time that printing takes."""
    stacks = booklets.stacks_of([parcel])
    (job,) = orders.order_for_parcels(actor=actor, stacks=stacks, folded=True)
    jobs.attach_file(job, name="a.pdf", content=b"%PDF", pupil_ids=[])
    return job


def test_booklets_go_by_post_only_in_a_season_that_offers_it(season, club):
    anna = make_individual(season, club=club)
    with pytest.raises(Refusal, match="does not post"):
        ask(anna)
    by_post.offer_by_post(actor=SHELL, season=season, is_offered=True)
    assert opening.start_season(actor=SHELL, name="2027/28").posts_booklets
    closing.close_season(actor=SHELL, season=season)
    with pytest.raises(Refusal, match="closed"):
        ask(anna)


@pytest.mark.thorough
def test_teacher_asks_sees_the_state_and_takes_it_back(client, teacher, club, pupils):
    client.force_login(teacher)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    page, typed = url("club:by_post", club), {"language": "hu"}
    assert page in client.get(url("club:print", club)).text
    assert "Tick everybody" in text(client.post(page, typed))
    typed["serials"] = [booklet.serial for booklet, ticked in client.get(page).context["booklets"]]
    assert "2 booklets wait" in text(client.post(page, typed, follow=True))
    assert "asked for already" in text(client.post(page, typed))
    overview = text(client.get(url("club:overview", club)))
    assert "2 booklets wait" in overview
    assert "ready to be printed" not in overview
    parcel = {"parcel": BookletParcel.objects.get().public_id}
    client.post(url("club:take_back_by_post", club), parcel)
    assert not BookletParcel.objects.exists()


def test_club_asks_only_for_its_own_booklets_and_needs_an_address(pupils, teacher, anna, club):
    with pytest.raises(PermissionDenied):
        ask(anna, actor=teacher)
    with pytest.raises(Refusal, match="no longer in use"):
        ask(pupils[0], anna, actor=teacher)
    Club.objects.update(address="")
    with pytest.raises(Refusal, match="postal address"):
        ask(*pupils)


def test_later_request_joins_one_that_is_not_packed_yet(pupils, season, club):
    parcel = ask(pupils[0])
    assert ask(pupils[1]) == parcel
    pack(parcel)
    assert ask(make_individual(season, club=club)) != parcel


def test_request_cannot_be_taken_back_once_it_is_printed(packed, club):
    with pytest.raises(Refusal, match="printed already"):
        by_post.take_back_request(actor=SHELL, club=club, parcel_id=packed.public_id)


@pytest.mark.thorough
def test_packer_prints_packs_and_posts_alone(shop, asked, teacher, run_jobs, mailoutbox):
    ticked = {"parcel": asked.public_id}
    assert "1 request for booklets to print" in text(shop.get(url("desk:home")))
    job_page = shop.post(at("pack_booklets"), ticked).url
    run_jobs()
    assert shop.get(f"{job_page}download/").getvalue().startswith(b"%PDF")
    assert not Booklet.objects.filter(printed_at=None).exists()
    slip = text(shop.post(at("booklet_slips"), ticked))
    assert all(words in slip for words in ("Iskola utca 1.", "Postás Anna", "Postás Bence"))
    shop.post(at("post_booklets"), ticked | {f"tracking-{asked.public_id}": "RL 123"})
    run_jobs()
    (mail,) = mailoutbox
    assert (mail.to, "RL 123" in mail.body, "Postás" in mail.body) == ([teacher.email], True, False)


def test_slip_lists_the_booklets_as_they_lie_in_the_pdf(shop, pupils):
    anna, bence = pupils
    anna.grade, anna.class_label = 12, "12.a"
    anna.save()
    slip = text(shop.post(at("booklet_slips"), {"parcel": pack(ask(anna, bence)).public_id}))
    assert slip.index("Postás Bence") < slip.index("Postás Anna")


def test_page_of_the_parcels_pdf_belongs_to_parcels_in_the_menu(shop, packed, packer):
    page = shop.get(url("print:job", made(packed, packer)))
    assert [link.label for link in page.context["site"].section if link.current] == ["Parcels"]


def test_club_without_an_address_is_led_to_give_one_first(shop, pupils, club, teacher):
    Club.objects.update(address="")
    shop.force_login(teacher)
    page = shop.get(url("club:by_post", club))
    assert "Give the address" in text(page)
    assert 'name="serials"' not in page.text


def test_club_that_has_asked_for_all_is_not_told_to_wait_for_approval(shop, asked, teacher):
    shop.force_login(teacher)
    assert "when approved" not in text(shop.get(url("club:by_post", asked.club)))


def test_parcel_is_packed_and_posted_once_however_often_the_form_is_sent(shop, asked):
    ticked = {"parcel": asked.public_id}
    for route, kind in ("pack_booklets", "print"), ("post_booklets", "mail"):
        shop.post(at(route), ticked)
        assert "was passed over" in text(shop.post(at(route), ticked, follow=True))
        assert Job.objects.filter(kind=kind).count() == 1


def test_clubs_that_asked_for_different_paper_get_different_files(pupils, anna, bence):
    parcels = [ask(*pupils), ask(anna), ask(bence, language="en")]
    found = orders.order_for_parcels(actor=SHELL, stacks=booklets.stacks_of(parcels), folded=True)
    assert [(j.params["language"], len(j.params["booklet_ids"])) for j in found] == [
        ("hu", 3),
        ("en", 1),
    ]


CHANGES = {
    "moved": lambda player: transfer(player.pupil, ClubFactory()),
    "erased": lambda player: erase_pupils(actor=SHELL, pupils=[player.pupil]),
    "replaced": lambda player: issuing.issue_next_booklet(actor=SHELL, player=player),
    "returned": lambda player: check_in.receive_booklet(actor=SHELL, booklet=player.booklets.get()),
}


@pytest.mark.parametrize("change", CHANGES)
def test_booklet_that_is_no_longer_wanted_is_not_printed(asked, pupils, change):
    CHANGES[change](pupils[0])
    assert owners(pack(asked)) == ["Postás Bence"]


def test_merged_pupil_gets_one_booklet(asked, pupils):
    merge_pupils(actor=SHELL, keep=pupils[0].pupil, duplicate=pupils[1].pupil)
    assert owners(pack(asked)) == ["Postás Anna"]


def test_request_with_nothing_left_in_it_is_declined_with_a_reason(shop, pupils, club):
    parcel = ask(pupils[0])
    CHANGES["moved"](pupils[0])
    ticked = {"parcel": parcel.public_id}
    assert "Decline that request" in text(shop.post(at("pack_booklets"), ticked, follow=True))
    assert "Say why" in text(shop.post(at("decline_booklets"), ticked))
    shop.post(at("decline_booklets"), ticked | {"reason": "<b>Elment</b>"})
    shop.force_login(club.managers.get())
    assert "&lt;b&gt;Elment" in shop.get(url("club:by_post", club)).text


def test_moved_pupils_booklet_holds_the_parcel_until_it_is_taken_out(shop, packed, pupils):
    job = made(packed)
    CHANGES["moved"](pupils[0])
    assert "has changed" in orders.why_withheld(SHELL, job)
    typed = {"parcel": packed.public_id, f"tracking-{packed.public_id}": "RL 9"}
    refused = shop.post(at("post_booklets"), typed)
    assert "Look at it first" in refused.text
    assert 'value="RL 9"' in refused.text
    assert "Postás Anna" not in shop.post(at("repack_booklets"), typed).text
    assert post(packed)


def test_parcel_keeps_its_address_until_it_gets_a_new_slip(packed):
    Club.objects.update(address="1000 Újfalu, Új utca 2.")
    with pytest.raises(Refusal, match="changed since the packing"):
        post(packed)
    (stack,) = post(packed, as_packed=True)
    assert "Iskola utca" in stack.parcel.address
    booklets.unpost_booklets(actor=SHELL, parcel_ids=[packed.public_id])
    booklets.repack_booklets(actor=SHELL, parcel_ids=[packed.public_id])
    assert "Új utca" in post(packed)[0].parcel.address


def test_unpacked_booklets_count_as_not_printed(packed):
    orders.collect(actor=SHELL, job=made(packed))
    booklets.unpack_booklets(actor=SHELL, parcel_ids=[packed.public_id])
    assert BookletParcel.objects.asked().get() == packed
    assert not Booklet.objects.exclude(printed_at=None).exists()


def test_club_is_told_of_a_new_tracking_number_only(packed):
    post(packed, "RL 1")
    for tracking in "RL 1", "", "RL 2":
        booklets.retrack_booklets(actor=SHELL, parcel_id=packed.public_id, tracking=tracking)
    assert sum("RL" in job.params["body"] for job in Job.objects.filter(kind="mail")) == 2


def test_lost_parcel_can_be_asked_for_again_and_the_packer_is_warned(shop, packed, pupils):
    post(packed)
    ask(pupils[0])
    assert "Posted once already: 1" in text(shop.get(at("booklet_parcels")))


def test_pdf_for_parcels_is_no_teachers_and_no_typists(packed, teacher, typist):
    job = made(packed)
    for user in teacher, typist:
        with pytest.raises(PermissionDenied):
            orders.collect(actor=user, job=job)


def test_erasure_and_the_data_export_reach_parcels_of_booklets(asked, pupils):
    Club.objects.update(recipient="Postás Anna")
    pack(asked)
    (booklet,) = pupil_data(actor=SHELL, pupil=pupils[0].pupil)["seasons"][0]["booklets"]
    assert [parcel["state"] for parcel in booklet["by_post"]] == ["packed"]
    erase_pupils(actor=SHELL, pupils=[pupils[0].pupil])
    assert "Anna" not in BookletParcel.objects.get().recipient


def test_list_takes_no_more_queries_for_more_parcels(shop, packed, season):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            shop.get(at("booklet_parcels"), {"state": "packed"})
        return len(captured)

    queries()
    for_one = queries()
    for _ in range(2):
        pack(ask(make_individual(season)))
    assert queries() == for_one

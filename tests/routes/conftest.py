from datetime import UTC, date, datetime

import pytest

from tests.alone.families import ask, enter
from tests.entry.scans import ink
from tests.events.club_days import add, claim
from tests.events.tournaments import make_tournament, pair
from tests.factories import (
    DAY,
    ClubFactory,
    UserFactory,
    duel,
    give_result,
    make_individual,
    make_team,
    members,
    play,
    propose,
    seat_at_table,
    transfer,
    write,
)
from tests.news import writing
from tests.parcels.prize_cards import card
from tests.parcels.prize_cards import offer as offer_cards
from tests.pictures import drawing
from tests.routes.scene import FAMILY_NAME, LOG, Scene
from vuk_league.hungarian.text import fold
from vuk_league.league import jobs
from vuk_league.league.access import SHELL
from vuk_league.league.alone import listings
from vuk_league.league.clubs import managers
from vuk_league.league.effects import errands
from vuk_league.league.effects.previews import Errand
from vuk_league.league.entry import proposals
from vuk_league.league.entry.rows import Line
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.league.events import guests, prizes, qualifying, shortlists
from vuk_league.league.events.acceptance import override_counting
from vuk_league.league.events.helper_links import open_helper_link
from vuk_league.league.gamelogs.submission import submit_log
from vuk_league.league.models import Award, Batch, Job, Opponent, Resolution
from vuk_league.league.pictures import store_picture
from vuk_league.league.pupils import transfers
from vuk_league.league.registration import approval
from vuk_league.league.review.inquiries import ask_club
from vuk_league.printing import orders
from vuk_league.scanning.readings import PageFault, UnreadPage

TODAY = date(2027, 7, 1)


@pytest.fixture
def scene(season, club, teacher, organiser, clock):
    """A club with one of everything, and no consent for anybody."""
    removed, stranger = UserFactory(), UserFactory()
    club.managers.add(removed)
    club.address = "7600 Mintafalva, Eldugott köz 1."
    club.save()
    strangers_club = ClubFactory(manager=stranger, school=club.school)
    rival = make_individual(season, "Idegen Ivó", club=strangers_club)
    alone = make_individual(season, f"{FAMILY_NAME} Aladár", club=club)
    parent = UserFactory()
    at_home = enter(parent, season, f"{FAMILY_NAME} Vilma")
    four = [f"{FAMILY_NAME} {given}" for given in ("Bence", "Csenge", "Dorka", "Ernő")]
    team = make_team(season, "Sasok", club=club, names=four)
    in_team = members(team)
    former = UserFactory()
    former_club = ClubFactory(manager=former)
    movers = [f"{FAMILY_NAME} Hanna", "Maradó Ida", "Maradó Jenő", "Maradó Kata"]
    former_team = make_team(season, "Baglyok", club=former_club, names=movers)
    mover, stayer, *_others = members(former_team)
    refused, _pending = (
        make_individual(season, f"{FAMILY_NAME} {given}", club=club, approved=False)
        for given in ("Flóra", "Gergő")
    )
    approval.refuse(actor=SHELL, reason="Bizalmas indoklás.", players=[refused])
    for _ in range(4):
        row, _witness = play(alone, rival)
    write(in_team[0], alone)
    write(alone, in_team[0])
    play(mover, stayer)
    former_table = give_result(seat_at_table(mover, stayer, on=TODAY), 20, 30)
    former_event = make_tournament(season, former_club, [mover.pupil.code, stayer.pupil.code])
    pair(former_event)
    movers_booklet = mover.booklets.get()
    propose(former, movers_booklet, Line(1, DAY, 30, (Opponent(stayer.pupil.code, 20),)))
    proposals.send_batch(actor=former, club=former_club, season=season)
    # Past the last deadline, so the season stays with the former club, and only the child moves.
    clock.move_to(datetime(2027, 7, 1, tzinfo=UTC))
    transfer(mover.pupil, club)
    log = submit_log(actor=SHELL, pupil=alone.pupil, text=LOG, seat=0, row=row)
    booklet = in_team[1].booklets.get()
    proposals.propose_rows(
        actor=removed,
        booklet=booklet,
        version=proposals.version_of(booklet, None),
        lines=[Line(1, DAY, 30, (Opponent(alone.pupil.code, 20),))],
        finished=False,
    )
    proposals.send_batch(actor=removed, club=club, season=season)
    (job,) = orders.order_booklets(actor=removed, season=season, club=club)
    jobs.attach_file(job, name="a.pdf", content=FAMILY_NAME.encode(), pupil_ids=[alone.pupil_id])
    Job.objects.filter(pk=job.pk).update(state="done")
    event = make_tournament(season, club, [player.pupil.code for player in [alone, *in_team]])
    paired = pair(event).tables.first()
    link_of_removed = open_helper_link(actor=removed, event=event)
    event.played_on = TODAY
    event.save()
    guest_link_of_removed = guests.open_guest_link(actor=removed, event=event)
    seen_by_removed = managers.invite(actor=removed, club=club)
    managers.remove_manager(actor=teacher, club=club, manager=removed)
    invitation = managers.invite(actor=teacher, club=club)
    offer = transfers.offer_pupil(actor=teacher, pupil=alone.pupil)
    scanned = ink.pages(booklet, duel(2, alone, 27), ink.smudged(duel(3, alone, 31)))
    scanned += ink.pages(in_team[2].booklets.get(), numbers=[3])
    scanned.append(UnreadPage(PageFault.BLURRED, ink.jpeg(), movers_booklet.serial, 4))
    uploads = [ink.take_in(scanned, tray=tray) for tray in (ink.DESK, Tray(teacher, club))]

    table = give_result(seat_at_table(in_team[2], in_team[3], on=TODAY), 30, 20)
    helper_link = open_helper_link(actor=teacher, event=event)
    guest_link = guests.open_guest_link(actor=teacher, event=event)
    final = make_tournament(season, None, [p.pupil.code for p in in_team], played_on=TODAY)
    shortlists.invite_top(actor=SHELL, event=final, division="individuals", places=1)
    qualifying.answer(actor=teacher, qualifier=alone.pupil.qualifiers.get(), is_coming=True)
    offer_cards(season, "Bagoly", "Medve", key="level-1")
    prize = prizes.add_prize(actor=SHELL, event=final, card="Kupa", first_place=1)
    pair(final)
    claimed = claim(in_team[2], in_team[3])
    override_counting(actor=SHELL, club=club, games_count_at_once=False)
    add(in_team[2], in_team[3], 40, actor=teacher, day=TODAY)
    listings.change_listing(actor=teacher, club=club, is_listed=True, listing_note="")
    asked = ask(parent, club, at_home, message="Bizalmas kérés.")
    reopening = Errand("reopen_season", {"season": season.pk})
    addressed = {
        "asked": [asked],
        "award": [Award.objects.get(pupil=alone.pupil)],
        "batch": [Batch.objects.get(club=club)],
        "card": [card("Bagoly")],
        "change": [errands.order_change(actor=organiser, errand=reopening, seen=None)],
        "club": [club],
        "event": [table.event, event, final],
        "inquiry": [ask_club(actor=SHELL, entry=alone, question="Bizalmas kérdés.")],
        "invitation": [invitation],
        "job": [job],
        "letter": [writing.make_draft(), writing.send(writing.make_draft())],
        "log": [log],
        "post": [writing.make_post(), writing.make_post(text="Bizalmas", publish=False)],
        "organiser": [organiser],
        "picture": [store_picture(drawing(), side=10)],
        "player": [alone, in_team[0], mover],
        "prize": [prize],
        "pupil": [alone.pupil, mover.pupil, at_home.pupil],
        "row": [row],
        "scan": booklet.scanned_rows.filter(number=3),
        "school": [club.school],
        "resolution": [Resolution.objects.create(season=season, kind="passed", row=row)],
        "table": [table, claimed, paired, former_table],
        "team": [team],
        "unread": [upload.pages.last() for upload in uploads],
        "upload": uploads,
        "user": [teacher],
    }
    arguments = {name: [each.public_id for each in found] for name, found in addressed.items()}
    arguments |= {
        "season": [season.slug],
        "number": [1],
        "serial": [booklet.serial, movers_booklet.serial],
        # The rival has written this code down, so it is no secret; it must unlock nothing.
        "code": [alone.pupil.code],
        "colour": ["1b5a80"],
        "division": ["teams", "individuals", "schools"],
        "key": [*arguments["player"], fold(alone.pupil.alias).replace(" ", "-")],
        "token": [
            booklet.token,
            seen_by_removed.token,
            link_of_removed.token,
            guest_link_of_removed.token,
            alone.pupil.public_id,
        ],
        "table": [*arguments["table"], 1],
        "round": [1],
        "rule": ["level-1"],
        "subject": ["players"],
        "lesson": ["table"],
        "manual": ["teachers", "hosting"],
        "puzzle": [6],
        "step": [17],
        "file_format": ["csv"],
        "uidb36": [teacher.pk],
    }
    secrets = [FAMILY_NAME, "Bizalmas", "Eldugott", teacher.email, invitation.token, offer.token]
    secrets += [helper_link.token, guest_link.token]
    secrets += [player.pupil.token for player in (alone, mover, *in_team)]
    # A team member's alias or code on any page would tie it to the team.
    secrets += [text for p in in_team for text in (p.pupil.alias, str(p.pupil.code))]
    outsiders = {"a visitor": None, "another teacher": stranger, "a removed teacher": removed}
    outsiders["a former teacher"] = former
    own = {"club": [former_club.public_id], "team": [former_team.public_id]}
    own["event"] = [former_event.public_id]
    own |= {"serial": [stayer.booklets.get().serial], "code": [mover.pupil.code]}
    return Scene(arguments, secrets, outsiders, arguments | own)

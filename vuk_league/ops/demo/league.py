"""Last season, closed and posted; and this one, in full swing."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone, translation

from vuk_league.hungarian.classes import next_class
from vuk_league.hungarian.counties import read_county
from vuk_league.league.accounts import first_organiser
from vuk_league.league.booklets import check_in, imprints, issuing
from vuk_league.league.clubs import founding
from vuk_league.league.entry import saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import Award, Booklet, Club, Job, League, Player, Role, Season, User
from vuk_league.league.parcels import marking
from vuk_league.league.privacy import consent
from vuk_league.league.registration import approval
from vuk_league.league.registration.class_lists import ClassList, ListLine
from vuk_league.league.registration.previews import register_list
from vuk_league.league.registration.recognition import NEW
from vuk_league.league.schools import editing
from vuk_league.league.seasons import closing, opening
from vuk_league.league.seasons.age_groups import USUAL_GROUPS
from vuk_league.league.seasons.schemes import SCHEMES
from vuk_league.ops.demo import (
    alone,
    champions,
    cheat,
    club_days,
    final,
    games,
    inquiry,
    logs,
    names,
    news,
    prize_cards,
    scans,
    staff,
    tournament,
)
from vuk_league.scanning.layout import DUEL_ROWS, GROUP_ROWS

ORGANISER = "szervezo@example.com"
PARENT = "szulo@example.com"
TEACHER = "tanar@example.com"
PASSWORD = "vadak-ura-demo"
SCHOOLS = 30
SCHOOLS_LAST_SEASON = 6
SCHOOLS_PENDING = 3


@dataclass
class _Class:
    club: Club
    teacher: User
    class_list: ClassList = field(default_factory=ClassList)


def is_built() -> bool:
    return Season.objects.exists()


@transaction.atomic
@translation.override("hu")
def build() -> None:
    _Demo().build()
    Job.objects.filter(kind__in=["mail", "letter"]).delete()  # nobody is there to read it


class _Demo:
    def __init__(self) -> None:
        self.random = Random(11)
        self.untyped: dict[Booklet, list[Line]] = {}
        self.team_names = names.teams(self.random)
        self.organiser = first_organiser.create_first_organiser(
            token=first_organiser.first_organiser_token() or "",
            email=ORGANISER,
            name="Minta Szervező",
            password=PASSWORD,
            language="hu",
        )

    def build(self) -> None:
        League.change(
            organiser_name="Minta Kiadó",
            return_address="7600 Mintaváros, Erdő utca 1.",
            contact_email=ORGANISER,
            booklet_line_hu="Jó játékot kíván a Minta Kiadó!",
            booklet_line_en="Minta Kiadó wishes you good games!",
        )
        classes = [self._found(number) for number in range(SCHOOLS)]
        today = timezone.localdate()
        year = today.year - (today.month < 9)

        logs.fill_catalogue(organiser=self.organiser)
        last = self._open(year - 1)
        champions.add_rules(organiser=self.organiser, season=last)
        prize_cards.offer(organiser=self.organiser, season=last)
        for group in classes[:SCHOOLS_LAST_SEASON]:
            self._register(group, last, approve=True)
            self._play(group, last, returned=1)
            self._move_up(group)
        closing.close_season(actor=self.organiser, season=last)
        self._send(list(Award.objects.to_pack()), post=True)

        season = self._open(year)
        for number, group in enumerate(classes):
            admitted = number < SCHOOLS - SCHOOLS_PENDING
            self._register(group, season, approve=admitted)
            if admitted:
                self._play(group, season, returned=0 if number % 7 == 6 else 0.85)
        # So that the teacher who looks around has something to print.
        for player in classes[0].club.players.filter(season=season, role=Role.INDIVIDUAL):
            issuing.issue_next_booklet(actor=classes[0].teacher, player=player)
        prize_cards.let_some_choose(organiser=self.organiser, but=classes[0].club)
        for number, group in enumerate(classes[1:12]):
            self._send(
                list(Award.objects.to_pack().filter(pupil__club=group.club)), post=number < 7
            )
        self._withdraw_a_card(season)
        prize_cards.add_mishaps(organiser=self.organiser, season=season)
        waiting = [group.club for group in classes[6::7]]
        staff.add_staff(organiser=self.organiser, clubs=waiting, season=season)
        logs.add_logs(organiser=self.organiser, season=season)
        scans.upload_some(self.random, self.organiser, season, self.untyped)
        club_days.add_club_days(teacher=classes[0].teacher, club=classes[0].club, season=season)
        tournament.add_tournament(teacher=classes[0].teacher, club=classes[0].club, season=season)
        inquiry.add_inquiry(organiser=self.organiser, club=classes[0].club, season=season)
        final.add_final(organiser=self.organiser, club=classes[0].club, season=season)
        alone.add_parent(PARENT, organiser=self.organiser, club=classes[0].club, season=season)
        news.add_news(organiser=self.organiser, season=season)
        cheat.add_cheat(organiser=self.organiser, season=season)

    def _open(self, year: int) -> Season:
        return opening.start_season(
            actor=self.organiser,
            name=f"{year}/{year + 1}",
            scheme=SCHEMES["best-10"],
            age_groups=USUAL_GROUPS,
        )

    def _found(self, number: int) -> _Class:
        random = self.random
        teacher = User.objects.create(
            email=f"tanar{number}@example.com" if number else TEACHER,
            name=names.person(random),
            password=self.organiser.password,
        )
        name, town = names.school(number)
        school = editing.add_school(
            name=name, settlement=town, county=read_county(names.TOWNS[town])
        )
        address = f"{town}, Minta utca {number + 1}."
        club = founding.found_club(
            actor=teacher, school=school, recipient=teacher.name, address=address
        )
        group = _Class(club, teacher)
        lines = group.class_list.lines
        for _ in range(random.randint(1, 3) if number else 3):
            label = f"{random.randint(2, 5)}.{random.choice('abc')}"
            team = group.class_list.add_team(self.team_names.pop())
            lines += [ListLine(names.person(random), label, team, answer=NEW) for _ in range(4)]
        for _ in range(random.randint(1, 5) if number else 4):
            label = f"{random.randint(7, 10)}.{random.choice('ab')}"
            lines.append(ListLine(names.person(random), label, answer=NEW))
        return group

    def _register(self, group: _Class, season: Season, *, approve: bool) -> None:
        club, organiser = group.club, self.organiser
        actor = group.teacher if season.registration_is_open else organiser
        players = register_list(actor=actor, club=club, season=season, class_list=group.class_list)
        if approve:
            teams = list(club.teams.filter(season=season))
            approval.approve(actor=organiser, teams=teams, players=players)
            consenting = [pupil for pupil in club.pupils.all() if self.random.random() < 0.35]
            consent.record_consent(actor=group.teacher, pupils=consenting)

    def _play(self, group: _Class, season: Season, *, returned: float) -> None:
        players = Player.objects.filter(club=group.club, season=season)
        issued = {b.player.pupil.code: b for b in issuing.current_booklets(players)}
        imprints.mark_printed(booklet.pk for booklet in issued.values())
        last = min(timezone.localdate(), season.ends_on - timedelta(days=80))
        count = len(issued) * self.random.randint(3, 8)
        written = games.play(
            self.random, list(issued), games=count, first=season.starts_on, last=last
        )
        for code, booklet in issued.items():
            fate = self.random.random()
            if fate < returned:
                self._type(booklet, _on_the_page(written[code]))
            elif fate < returned * 1.08:
                check_in.receive_booklet(actor=self.organiser, booklet=booklet)
                self.untyped[booklet] = _on_the_page(written[code])

    def _type(self, booklet: Booklet, lines: list[Line]) -> None:
        saving.save_booklet(
            actor=self.organiser,
            booklet=booklet,
            version=booklet.version,
            lines=lines,
            finished=True,
            pass_warnings=True,
        )

    def _move_up(self, group: _Class) -> None:
        for line, pupil in zip(
            group.class_list.lines, group.club.pupils.order_by("pk"), strict=True
        ):
            line.class_label, line.answer = next_class(line.class_label).label, pupil.public_id

    def _send(self, awards: list[Award], *, post: bool) -> None:
        if awards:
            marking.pack_awards(actor=self.organiser, awards=awards)
        if awards and post:
            marking.post_awards(actor=self.organiser, awards=awards)

    def _withdraw_a_card(self, season: Season) -> None:
        """A correction leaves a pupil one game short of a card that is packed already."""
        if award := Award.objects.to_post().filter(season=season, key="games").first():
            booklet = award.pupil.players.get(season=season).booklets.earliest("serial")
            self._type(booklet, [Line.of(row) for row in booklet.rows.order_by("number")[:9]])


def _on_the_page(lines: list[Line]) -> list[Line]:
    """Numbered as in the printed booklet, where games for more than two come last."""
    duels = [line for line in lines if len(line.opponents) == 1][:DUEL_ROWS]
    groups = [line for line in lines if len(line.opponents) > 1][:GROUP_ROWS]
    numbered = (*enumerate(duels, 1), *enumerate(groups, DUEL_ROWS + 1))
    return [replace(line, number=number) for number, line in numbered]

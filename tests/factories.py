"""Invented people, and leagues built through the real use cases."""

import itertools
from datetime import date

import factory
from factory.django import DjangoModelFactory, Password

from vuk_league.league.access import SHELL
from vuk_league.league.entry import proposals, results_import, saving
from vuk_league.league.entry.rows import Line
from vuk_league.league.events import recording
from vuk_league.league.models import (
    Award,
    Club,
    Event,
    Opponent,
    Player,
    School,
    User,
)
from vuk_league.league.parcels import marking
from vuk_league.league.pupils import transfers
from vuk_league.league.registration import approval
from vuk_league.league.registration.class_lists import ClassList, ListLine, Place
from vuk_league.league.registration.previews import register_list
from vuk_league.league.registration.recognition import NEW
from vuk_league.league.seasons import opening
from vuk_league.league.seasons.award_rules import change_award_rules
from vuk_league.league.seasons.card_keys import WantedRule
from vuk_league.league.seasons.scoring import change_scoring
from vuk_league.results.entitlements import Basis
from vuk_league.results.games import Seat
from vuk_league.sheets.reading import read_file

PASSWORD = "hiúz a fenyvesben"

DAY = date(2026, 10, 5)

_numbers = itertools.count(1)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    email = factory.Sequence(lambda n: f"tanar{n}@example.com")
    name = factory.Sequence(lambda n: f"Tanár {n}")
    language = "en"
    password = Password(PASSWORD)


class SchoolFactory(DjangoModelFactory):
    class Meta:
        model = School

    name = factory.Sequence(lambda n: f"{n}. Minta Általános Iskola")
    settlement = "Mintafalva"
    county = "baranya"


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = Club
        skip_postgeneration_save = True

    school = factory.SubFactory(SchoolFactory)
    recipient = "Minta Mária"
    address = "7600 Mintafalva, Iskola utca 1."

    @factory.post_generation
    def manager(self, create, user):
        if user:
            self.managers.add(user)


def register(season, club, *lines, team=None, actor=SHELL):
    """Send a class list in, as a teacher does. With `team`, the lines are its members."""
    class_list = ClassList(list(lines))
    if team:
        place = class_list.add_team(team)
        for line in lines:
            line.place = place
    return register_list(actor=actor, club=club, season=season, class_list=class_list)


def newcomer(name, class_label, place=Place.UNDECIDED):
    return ListLine(name or f"Minta Diák {next(_numbers)}", class_label, place, answer=NEW)


def make_individual(season, name=None, *, club=None, class_label="8.a", approved=True):
    (player,) = register(season, club or ClubFactory(), newcomer(name, class_label))
    return approval.approve(actor=SHELL, players=[player])[0] if approved else player


def make_team(season, name=None, *, club=None, names=None, class_label="5.a", approved=True):
    """`class_label` may be a list, with one for each member."""
    labels = [class_label] * 4 if isinstance(class_label, str) else class_label
    lines = map(newcomer, names or [None] * 4, labels)
    players = register(
        season, club or ClubFactory(), *lines, team=name or f"Csapat {next(_numbers)}"
    )
    team = players[0].memberships.get().team
    if approved:
        approval.approve(actor=SHELL, teams=[team])
        team.refresh_from_db()
    return team


def name_unchecked(team, name):
    """As a stored team may be named, or one whose pupil came later."""
    team.name = name
    team.save()
    return team


def members(team):
    return list(Player.objects.filter(memberships__team=team).order_by("pk"))


def write(player, opponent, land=50, opponent_land=0, *, on=DAY, conceded=False, finished=False):
    """Add one row to the player's latest booklet, and return it.

    `opponent` is a player, a code, or a list of `Opponent`s.
    """
    if isinstance(opponent, list):
        opponents = tuple(opponent)
    else:
        code = opponent if isinstance(opponent, int) else opponent.pupil.code
        opponents = (Opponent(code, opponent_land),)
    booklet = player.booklets.last()
    lines = [Line.of(row) for row in booklet.rows.all()]
    number = max((line.number for line in lines), default=0) + 1
    retype(booklet, [*lines, Line(number, on, land, opponents, conceded)], finished=finished)
    return booklet.rows.get(number=number)


def play(one, other, land=50, other_land=0, *, on=DAY):
    """A game that both booklets tell alike."""
    return write(one, other, land, other_land, on=on), write(other, one, other_land, land, on=on)


def retype(booklet, lines, *, finished=False):
    booklet.refresh_from_db()
    saving.save_booklet(
        actor=SHELL,
        booklet=booklet,
        version=booklet.version,
        lines=lines,
        finished=finished,
        pass_warnings=True,
    )


def record(player, opponent, *, wins=0, losses=0, on=DAY):
    """Make the player's booklet hold just these games."""
    lands = [50] * wins + [0] * losses
    lines = [
        Line(number, on, land, (Opponent(opponent.pupil.code, 50 - land),))
        for number, land in enumerate(lands, start=1)
    ]
    retype(player.booklets.last(), lines)


def cards(player):
    return {award.key: award.state for award in Award.objects.filter(pupil=player.pupil)}


def send(player):
    awards = list(player.pupil.awards.owed())
    marking.pack_awards(actor=SHELL, awards=awards)
    marking.post_awards(actor=SHELL, awards=awards)


def edit_rules(season, *added, actor=SHELL, **edits):
    """`level_1={"card": ...}` edits a rule, and `level_1=None` removes it."""
    rules = []
    for rule in season.award_rules.all():
        edit = edits.get(rule.key.replace("-", "_"), {})
        if edit is not None:
            wanted = WantedRule(Basis(rule.basis), rule.threshold, rule.card, rule.key)
            rules.append(wanted._replace(**edit))
    change_award_rules(actor=actor, season=season, rules=[*rules, *added])


def next_year(*players):
    season = opening.start_season(actor=SHELL, name="2027/28")
    again = [
        register(season, p.club, ListLine(p.pupil.name, "9.a", code=str(p.pupil.code)))[0]
        for p in players
    ]
    approval.approve(actor=SHELL, players=again)
    return again


def make_reserve(team, name="Tartalék Tas", *, class_label="5.a", approved=True):
    (player,) = register(team.season, team.club, newcomer(name, class_label, Place.RESERVE))
    return approval.approve(actor=SHELL, players=[player])[0] if approved else player


def earner(season, rival, name=None, **club):
    player = make_individual(season, name, club=ClubFactory(**club))
    record(player, rival, wins=4)
    return player


def transfer(pupil, club):
    offer = transfers.offer_pupil(actor=SHELL, pupil=pupil)
    transfers.accept_pupil(actor=SHELL, token=offer.token, club=club)
    pupil.refresh_from_db()


def propose(teacher, booklet, *lines):
    """Type the booklet as a teacher does, into the club's batch."""
    booklet.refresh_from_db()
    version = proposals.version_of(booklet, proposals.proposal_of(booklet))
    proposals.propose_rows(
        actor=teacher,
        booklet=booklet,
        version=version,
        lines=lines,
        finished=False,
        pass_warnings=True,
    )


def duel(number, opponent, land, on=DAY):
    return Line(number, on, land, (Opponent(opponent.pupil.code, 50 - land),))


def import_lines(player, *lines):
    """Import the player's games without a booklet."""
    seats = [f"opponent {n};opponent {n} land" for n in range(2, 6)]
    text = [";".join(["player;date;land;conceded;opponent;opponent land", *seats])]
    for line in lines:
        code = player.pupil.code
        conceded = [code] * line.conceded + [seat.code for seat in line.opponents if seat.conceded]
        cells = [code, line.played_on, line.land, " ".join(map(str, conceded))]
        cells += [figure for seat in line.opponents for figure in (seat.code, seat.land)]
        text.append(";".join(map(str, cells + [""] * (14 - len(cells)))))
    table = read_file("\n".join(text).encode())
    return results_import.import_results(actor=SHELL, season=player.season, table=table)


def seat_at_table(*players, on=DAY):
    """An open table at the club day of the first player's club."""
    event, _new = Event.objects.get_or_create(
        season=players[0].season, club=players[0].club, played_on=on, name="", format="free"
    )
    table = event.tables.create(number=event.tables.count() + 1)
    for position, player in enumerate(players, start=1):
        participant, _new = event.participants.get_or_create(pupil=player.pupil)
        table.seats.create(participant=participant, position=position)
    return table


def give_result(table, *lands, actor=SHELL, version=None):
    codes = table.seats.values_list("participant__pupil__code", flat=True)
    seats = [Seat(code, land) for code, land in zip(codes, lands, strict=True)]
    recording.record_result(actor=actor, table=table, seats=seats, version=version)
    return table


def change_rules(season, **changes):
    """Of the scoring, with the rest as it is."""
    names = ("win_points", "draw_points", "loss_points", "points_per_km2", "needs_witness")
    limits = ("opponent_limit", "daily_limit", "best_games")
    stored = {name: getattr(season, name) for name in (*names, *limits)}
    change_scoring(actor=SHELL, season=season, **stored | changes)


def scorer(season, rival, wins, *, county="baranya", class_label="8.a", name=None, club=None):
    """An individual with so many wins, by default from a school of their own."""
    club = club or ClubFactory(school__county=county)
    player = make_individual(season, name, club=club, class_label=class_label)
    if wins:
        record(player, rival, wins=wins)
    return player

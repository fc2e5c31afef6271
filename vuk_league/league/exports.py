"""A season as spreadsheets, with real names. Entrants and results can be imported again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import cache

from django.db.models import Count, Prefetch
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league import access, codes, mail
from vuk_league.league.access import Actor
from vuk_league.league.chunks import chunks
from vuk_league.league.lock import snapshot
from vuk_league.league.models import (
    Admission,
    Club,
    Division,
    Membership,
    Opponent,
    Parcel,
    Role,
    Season,
    Standing,
    User,
    Verdict,
)
from vuk_league.league.models.scopes import group_name
from vuk_league.league.news import groups, mailboxes
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import places, tables
from vuk_league.results.games import MAX_PLAYERS
from vuk_league.results.scopes import Scope
from vuk_league.sheets.writing import write_csv, write_xlsx

MAX_WORKBOOK_ROWS = 100_000
"""A workbook is put together in memory, cell by cell. CSV has no limit."""

_Line = Sequence[object]


class ExportSubject(StrEnum):
    ENTRANTS = "entrants"
    RESULTS = "results"
    TEAMS = "teams"
    INDIVIDUALS = "individuals"
    AWARDS = "awards"
    CONTACTS = "contacts"


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"


@dataclass(frozen=True)
class Export:
    name: str
    content: bytes


@dataclass(frozen=True)
class _Sheet:
    title: str
    headings: _Line
    size: int
    lines: Iterable[_Line]


@snapshot()  # outside a transaction, a pooler would hand the rows' cursor to somebody else
def export(*, actor: Actor, season: Season, subject: ExportSubject, file_format: Format) -> Export:
    access.require_organiser(actor)
    match subject:
        case ExportSubject.ENTRANTS:
            sheet = _entrants(season)
        case ExportSubject.RESULTS:
            sheet = _results(season)
        case ExportSubject.TEAMS | ExportSubject.INDIVIDUALS:
            sheet = _table(season, Division(subject))
        case ExportSubject.AWARDS:
            sheet = _awards(season)
        case ExportSubject.CONTACTS:
            sheet = _contacts(season)
    if file_format == Format.CSV:
        content = write_csv(sheet.headings, sheet.lines)
    elif sheet.size > MAX_WORKBOOK_ROWS:
        raise Refusal(
            _("An XLSX file takes up to %(limit)s rows here, and this has %(size)s. Choose CSV.")
            % {"limit": MAX_WORKBOOK_ROWS, "size": sheet.size}
        )
    else:
        content = write_xlsx(sheet.headings, sheet.lines, title=f"{sheet.title} {season.slug}")
    return Export(f"vuk-{season.slug}-{sheet.title.lower()}.{file_format}", content)


def _school_headings() -> _Line:
    return pgettext("column", "school"), pgettext("column", "settlement")


def _pupil_headings() -> _Line:
    return pgettext("column", "name"), pgettext("column", "code")


def _entrants(season: Season) -> _Sheet:
    """The approved alone, since an import approves whoever it names."""
    current = Membership.objects.filter(left_on=None).select_related("team")
    players = (
        season.players.filter(admission=Admission.APPROVED)
        .select_related("pupil", "club__school")
        .prefetch_related(Prefetch("memberships", current))
        .order_by(
            "club__school__settlement_key",
            "club__school__sort_key",
            "club",
            "role",
            "pupil__sort_key",
            "pk",
        )
    )

    def lines() -> Iterator[_Line]:
        for player in players.iterator(chunk_size=500):
            team = next((each.team.name for each in player.memberships.all()), "")
            if not team and player.role != Role.INDIVIDUAL:
                team = pgettext("column", "reserve")
            school, pupil = player.club.school, player.pupil
            place = school.name, school.settlement, school.get_county_display(), school.om_code
            yield *place, team, player.class_label, pupil.private_name, pupil.code, pupil.alias

    headings = [
        *_school_headings(),
        pgettext("column", "county"),
        pgettext("column", "OM code"),
        pgettext("column", "team"),
        pgettext("column", "class"),
        *_pupil_headings(),
        pgettext("column", "alias"),
    ]
    return _Sheet(_("Entrants"), headings, players.count(), lines())


def _results(season: Season) -> _Sheet:
    verdicts = season.verdicts.order_by(
        "pupil", "row__played_on", "row__booklet__serial", "row__number"
    ).values_list(
        "pupil__code",
        "row__played_on",
        "row__land",
        "row__conceded",
        "row__against",
        "row__booklet__serial",
        "row__number",
        "status",
        "outcome",
        "points",
        "over_limit",
        "row__table",
        "day_was_full",
        "outside_best",
    )
    statuses = {status: str(label) for status, label in Verdict.STATUSES.items()}
    outcomes = {outcome: str(label) for outcome, label in Verdict.OUTCOMES.items()}
    is_player_code = cache(codes.is_player_code)
    remarks: dict[tuple[bool, ...], str] = {
        (True, False, False): _("over the limit against one opponent"),
        (True, True, False): _("over the limit of games in a day"),
        (False, False, True): _("counts towards cards only"),
    }

    def lines() -> Iterator[_Line]:
        for found in verdicts.iterator():
            code, day, land, conceded, against, serial, number = found[:7]
            status, outcome, points, over_limit, table, *marks = found[7:]
            opponents = [Opponent(*seat) for seat in against]
            seats: list[int | None] = [
                figure for each in opponents for figure in (each.code, each.land)
            ]
            seats += [None] * (2 * (MAX_PLAYERS - 1) - len(seats))
            quitters = [code] * conceded + [each.code for each in opponents if each.conceded]
            yield (
                *(code, day, land, *seats[:2], ", ".join(map(str, quitters))),
                *(serial, number if serial else None),
                *(statuses[status], outcomes.get(outcome), 0 if over_limit else points),
                remarks.get((over_limit, *marks)),
                *seats[2:],
                None if all(is_player_code(each.code) for each in opponents) else "x",
                "x" if table else None,
            )

    headings = [
        pgettext("column", "player"),
        pgettext("column", "date"),
        pgettext("column", "land"),
        pgettext("column", "opponent"),
        pgettext("column", "opponent land"),
        pgettext("column", "conceded"),
        pgettext("column", "booklet"),
        pgettext("column", "row"),
        pgettext("column", "status"),
        pgettext("column", "outcome"),
        pgettext("column", "points"),
        pgettext("column", "remark"),
    ]
    for seat in range(2, MAX_PLAYERS):
        headings += [
            pgettext("column", "opponent %s") % seat,
            pgettext("column", "opponent %s land") % seat,
        ]
    headings += [pgettext("column", "codes as written"), pgettext("column", "recorded at an event")]
    return _Sheet(_("Results"), headings, verdicts.count(), lines())


def _table(season: Season, division: Division) -> _Sheet:
    standings = tables.table(season, division)

    def lines() -> Iterator[_Line]:
        narrower = {
            (it.entry_id, it.scope): it.place for it in places.entry_places(season, division)
        }
        for chunk in chunks(standings.iterator(), 2000):
            for place in tables.ranked(chunk):
                standing = place.standing
                if standing.team:
                    who: _Line = [standing.team.name]
                    school = standing.team.club.school
                else:
                    assert standing.player
                    who = [standing.player.pupil.private_name, standing.player.pupil.code]
                    school = standing.player.club.school
                where = school.name, school.settlement, standing.grade
                yield place.rank, *who, *where, *standing.totals, *_narrower(standing, narrower)

    headings = [
        pgettext("column", "rank"),
        *([pgettext("column", "team")] if division == Division.TEAMS else _pupil_headings()),
        *_school_headings(),
        pgettext("column", "grade"),
        pgettext("column", "points"),
        pgettext("column", "wins"),
        pgettext("column", "land gained"),
        pgettext("column", "different opponents"),
        pgettext("column", "games"),
        pgettext("column", "confirmed points"),
        pgettext("column", "points of all games"),
        pgettext("column", "county"),
        pgettext("column", "age group"),
        pgettext("column", "rank in county"),
        pgettext("column", "rank in age group"),
        pgettext("column", "rank in county's age group"),
    ]
    return _Sheet(str(division.label), headings, standings.count(), lines())


def _narrower(standing: Standing, ranks: Mapping[tuple[int, Scope], int]) -> _Line:
    """Its county and age group, and its rank in each and in the two together."""
    county, group = standing.scope
    entry_id = standing.team_id or standing.player_id
    assert entry_id
    return (
        COUNTIES.get(county),
        group_name(group) if group else None,
        ranks.get((entry_id, Scope(county))) if county else None,
        ranks.get((entry_id, Scope(age_group=group))) if group else None,
        ranks.get((entry_id, standing.scope)) if county and group else None,
    )


def _awards(season: Season) -> _Sheet:
    awards = (
        season.awards.granted()
        .select_related("pupil__club__school", "pupil__merged_into", "parcel", "prize_card")
        .alias(club=Coalesce("parcel__club", "pupil__club"))
        .order_by(
            Coalesce("parcel__club__school__settlement_key", "pupil__club__school__settlement_key"),
            Coalesce("parcel__club__school__sort_key", "pupil__club__school__sort_key"),
            "club",
            "pupil__sort_key",
            "pupil",
            "kind",
            "key",
        )
    )

    def lines() -> Iterator[_Line]:
        for award in awards.iterator():
            pupil, parcel = award.holder, award.parcel or Parcel.for_club(award.pupil.club)
            yield (
                *(parcel.school, parcel.settlement, pupil.private_name, pupil.code),
                *(award.card, award.get_kind_display()),
                _("posted without ground") if award.is_groundless else award.state.label,
                *(_day(award.packed_at), _day(award.posted_at), award.tracking),
                *(parcel.recipient, ", ".join(parcel.address.splitlines())),
                award.prize_card.name if award.prize_card else "",
            )

    headings = [
        *_school_headings(),
        *_pupil_headings(),
        pgettext("column", "card"),
        pgettext("column", "kind"),
        pgettext("column", "status"),
        pgettext("column", "packed on"),
        pgettext("column", "posted on"),
        pgettext("column", "tracking number"),
        pgettext("column", "addressee"),
        pgettext("column", "postal address"),
        pgettext("column", "prize card"),
    ]
    return _Sheet(_("Cards"), headings, awards.count(), lines())


def _contacts(season: Season) -> _Sheet:
    """Every club, with a line for each address that its mail goes to."""
    approved = season.players.filter(admission=Admission.APPROVED, pupil__erased_at=None)
    players = dict(approved.values_list("pupil__club").annotate(Count("pk")))
    out = {each["club"]: each["out"] for each in groups.out_by_club(season)}
    opted_out = mailboxes.opted_out()
    lines = []
    for club in groups.by_school(Club.objects.all()):
        school = club.school
        for email, language, user in mail.readers(club) or [mail.Reader("", club.language)]:
            lines.append(
                (
                    *(school.name, school.settlement, school.get_county_display()),
                    *(user and user.name, email and _capacity(club, user), email, language),
                    _day(opted_out.get(email.lower())),
                    *(club.recipient, ", ".join(club.address.splitlines())),
                    *(players.get(club.pk, 0), out.get(club.pk, 0)),
                )
            )
    headings = [
        *_school_headings(),
        pgettext("column", "county"),
        pgettext("column", "name"),
        pgettext("column", "capacity"),
        pgettext("column", "e-mail address"),
        pgettext("column", "language"),
        pgettext("column", "opted out of letters on"),
        pgettext("column", "addressee"),
        pgettext("column", "postal address"),
        pgettext("column", "players"),
        pgettext("column", "booklets out"),
    ]
    return _Sheet(_("Contacts"), headings, len(lines), lines)


def _capacity(club: Club, user: User | None) -> str:
    if user is None:
        return pgettext("contact", "contact address")
    if user.is_pupil:
        return pgettext("contact", "pupil")
    return pgettext("contact", "parent") if club.is_household else pgettext("contact", "teacher")


def _day(moment: datetime | None) -> date | None:
    return timezone.localdate(moment) if moment else None

"""What the typist is told about an opponent's code.

A teacher is told only what their own clubs' booklets hold and what is public: everything here
starts from `access`, or goes through `visibility`.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from rapidfuzz.distance import OSA

from vuk_league.league import access, codes, visibility
from vuk_league.league.access import Actor
from vuk_league.league.entry import saving
from vuk_league.league.entry.proposals import proposed_lines
from vuk_league.league.entry.rows import Line
from vuk_league.league.models import (
    ADMITTED,
    Booklet,
    Mention,
    Opponent,
    Player,
    Proposal,
    Pupil,
    Row,
    Season,
    Verdict,
)
from vuk_league.results.judging import Status

MAX_LIKELY = 3
MAX_SLIPS = 2


@dataclass(frozen=True)
class CodeHolder:
    code: int
    name: str
    detail: str = ""
    holds_row: bool = False
    """A row that names this code earns nothing for now."""


def identify(actor: Actor, season: Season, wanted: Iterable[int]) -> dict[int, CodeHolder]:
    wanted = set(wanted)
    pupils = codes.pupils_by_code(wanted)
    players = {
        player.pupil_id: player
        for player in season.players.filter(
            pupil__in=pupils.values(), admission__in=ADMITTED
        ).select_related("pupil", "club__school")
    }
    visible = _known_to(actor).filter(pk__in=[pupil.pk for pupil in pupils.values()])
    own = set(visible.values_list("pk", flat=True))

    def identity(code: int) -> CodeHolder:
        pupil = pupils.get(code)
        if pupil is None:
            return CodeHolder(code, _("Nobody has this code"), holds_row=True)
        player = players.get(pupil.pk)
        if player is None:
            name = pupil.private_name if pupil.pk in own else _("Another club's pupil")
            return CodeHolder(code, name, _("not a player of %s") % season, holds_row=True)
        school = player.club.school.name
        if pupil.pk in own:
            return CodeHolder(code, pupil.private_name, f"{player.class_label} · {school}")
        if visibility.is_public(pupil):
            return CodeHolder(code, pupil.name, school)
        return CodeHolder(code, _("Another club's pupil"))

    return {code: identity(code) for code in wanted}


def circles(actor: Actor, players: Collection[Player]) -> dict[Player, set[int]]:
    """For players of one season, the codes of their clubmates and earlier opponents."""
    pupils = [player.pupil for player in players]
    mates = access.players_of(access.for_typing(actor)).filter(
        season__in={player.season_id for player in players},
        club__in={player.club_id for player in players},
        admission__in=ADMITTED,
    )
    named = Mention.objects.filter(
        Exists(Pupil.objects.filter(code=OuterRef("code"))), row__pupil__in=pupils
    )
    naming = Mention.objects.filter(code__in=[pupil.code for pupil in pupils])
    if not access.may_type(actor):
        naming = naming.filter(row__pupil__in=access.pupils_of(actor))

    by_club, met = defaultdict(set), defaultdict(set)
    for club_id, code in mates.values_list("club", "pupil__code"):
        by_club[club_id].add(code)
    for own, code in (
        *named.values_list("row__pupil__code", "code"),
        *naming.values_list("code", "row__pupil__code"),
    ):
        met[own].add(code)
    return {p: (by_club[p.club_id] | met[p.pupil.code]) - {p.pupil.code} for p in players}


def likely_codes(digits: str, candidates: Collection[int]) -> list[int]:
    """The candidates that `digits` begin, or that a slip or two would turn into them."""
    slips = {}
    for code in candidates:
        written = str(code)
        if written.startswith(digits):
            slips[code] = 0
        elif len(digits) >= len(written) - 1:
            slips[code] = OSA.distance(digits, written)
    near = sorted((count, code) for code, count in slips.items() if count <= MAX_SLIPS)
    return [code for _count, code in near if str(code) != digits][:MAX_LIKELY]


def offered_games(actor: Actor, booklet: Booklet, code: int) -> list[Line]:
    """The opponent's games with the booklet's owner, told from the owner's side, oldest first.

    Those that another of the owner's booklets holds are left out.
    """
    owner = booklet.player.pupil
    opponent_id = codes.pupil_ids_by_code([code]).get(code, 0)
    if opponent_id == owner.pk or not _known_to(actor).filter(pk=opponent_id).exists():
        return []
    own_codes = _codes_of(owner)
    elsewhere = Verdict.objects.filter(
        game=OuterRef("verdict__game"), pupil=owner, row__booklet__isnull=False
    ).exclude(row__booklet=booklet)
    rows = (
        Row.objects.filter(~Exists(elsewhere), pupil=opponent_id)
        .filter(played_on__range=booklet.player.season.span)
        .exclude(verdict__status__in=[Status.VOID, Status.RETOLD])
    )
    lines: list[Line] = []
    if not access.may_type(actor):
        for proposal in Proposal.objects.filter(booklet__player__pupil=opponent_id):
            lines += proposed_lines(proposal, saving.saved_lines(proposal.booklet)).values()
            rows = rows.exclude(booklet=proposal.booklet_id)
    lines += map(Line.of, rows)
    lines.sort(key=lambda line: (line.played_on, line.number))
    return [
        _turned(line, teller=code, seat=seat)
        for line in lines
        for seat in line.opponents
        if seat.code in own_codes
    ]


def _known_to(actor: Actor) -> QuerySet[Pupil]:
    return access.pupils_of(access.for_typing(actor))


def _turned(line: Line, *, teller: int, seat: Opponent) -> Line:
    others = (opponent for opponent in line.opponents if opponent != seat)
    opponents = (Opponent(teller, line.land, line.conceded), *others)
    return replace(line, land=seat.land, conceded=seat.conceded, opponents=opponents)


def _codes_of(pupil: Pupil) -> list[int]:
    same = Pupil.objects.filter(Q(pk=pupil.pk) | Q(merged_into=pupil))
    return list(same.values_list("code", flat=True))

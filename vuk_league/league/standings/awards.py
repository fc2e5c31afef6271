"""Keeps each pupil's awards in step with what their standings entitle them to."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.models import (
    Award,
    AwardRule,
    CardKind,
    FinalPlace,
    Player,
    Pupil,
    Role,
    Standing,
)
from vuk_league.league.models.awards import PRIZE_KEY
from vuk_league.league.standings import dealing
from vuk_league.results.entitlements import Basis, Finish, Rule, SeasonRecord, entitlements
from vuk_league.results.scopes import NATIONAL


class DueCard(NamedTuple):
    pupil_id: int
    season_id: int
    key: str
    kind: str
    card: str


def update(pupil_ids: Collection[int]) -> None:
    due = (
        DueCard(pupil_id, season_id, rule.key, CardKind.of(rule), rule.card)
        for pupil_id, career in _careers(pupil_ids).items()
        for season_id, rule in entitlements(career)
    )
    own = Award.objects.filter(pupil__in=pupil_ids).exclude(key__startswith=PRIZE_KEY)
    reconcile(own, chain(due, _due_gifts(pupil_ids)))
    dealing.update(pupil_ids)


def reconcile(awards: Iterable[Award], due: Iterable[DueCard]) -> None:
    """Add what is due and not among these awards, and withdraw those that are not due."""
    stored = {
        _identity(award.pupil_id, award.season_id, award.key, award.kind): award for award in awards
    }
    new, changed = [], []
    for each in due:
        award = stored.pop(_identity(each.pupil_id, each.season_id, each.key, each.kind), None)
        if award is None:
            new.append(Award(**each._asdict()))
            continue
        # A card that is in an envelope stays the card that it is.
        card = award.card if award.packed_at else each.card
        if (award.entitled, award.season_id, award.card) != (True, each.season_id, card):
            award.entitled, award.season_id, award.card = True, each.season_id, card
            award.noted_at = None
            changed.append(award)
    for award in stored.values():
        if award.entitled:
            award.entitled, award.noted_at = False, None
            changed.append(award)
    Award.objects.bulk_update(changed, ["entitled", "season", "card", "noted_at"], batch_size=200)
    Award.objects.bulk_create(new, batch_size=1000)


def merge(actor: Actor, *, keep: Pupil, duplicate: Pupil) -> None:
    """Of two awards of one card, the pupil keeps the one that got further, and any choice.

    If the other has been packed or posted too, it stays with the duplicate, who is entitled to
    nothing: so the packer is told to take it out, or the organiser that it went twice.
    """

    def card(award: Award) -> tuple[int, int | None, str]:
        return _identity(keep.pk, award.season_id, award.key, award.kind)

    own = {card(award): award for award in keep.awards.all()}
    for award in duplicate.awards.all():
        if card(award) not in own:
            access.save_as(actor, award, pupil=keep)
            continue
        surplus, kept = sorted(
            [award, own[card(award)]], key=lambda a: (bool(a.posted_at), bool(a.packed_at))
        )
        if surplus.packed_at is None:
            if kept.chosen_id is None and surplus.chosen_id:
                kept.chosen_id = surplus.chosen_id
                Award.objects.filter(pk=kept.pk).update(chosen=kept.chosen_id)
            access.attribute(surplus, actor)
            surplus.delete()
        if kept is award:
            # The two change places, and the constraints allow no moment of overlap.
            Award.objects.filter(pk=surplus.pk).update(key="")
            access.save_as(actor, kept, pupil=keep)
            if surplus.packed_at:
                access.save_as(actor, surplus, pupil=duplicate)
    duplicate.awards.filter(entitled=True).update(entitled=False, noted_at=None)


def _due_gifts(pupil_ids: Collection[int]) -> Iterable[DueCard]:
    """A card by hand is owed unless it is taken back, or the pupil is disqualified that season."""
    players = Player.objects.filter(pupil=OuterRef("pupil"), season=OuterRef("season"))
    given = Award.objects.filter(pupil__in=pupil_ids, gift__isnull=False, gift__taken_back_at=None)
    due = given.exclude(Exists(players.exclude(disqualification=None)))
    return map(DueCard._make, due.values_list(*DueCard._fields))


def _identity(pupil_id: int, season_id: int, key: str, kind: str) -> tuple[int, int | None, str]:
    return pupil_id, None if kind == CardKind.LEVEL else season_id, key


def _careers(pupil_ids: Collection[int]) -> dict[int, list[SeasonRecord]]:
    rules: dict[int, list[Rule]] = defaultdict(list)
    for award_rule in AwardRule.objects.all():
        rules[award_rule.season_id].append(award_rule.rule)
    finishes = defaultdict(list)
    for won in FinalPlace.objects.filter(standing__player__pupil__in=pupil_ids):
        finishes[won.standing_id].append((won.scope, won.place))
    standings = (
        Standing.objects.filter(player__pupil__in=pupil_ids)
        .order_by("season__starts_on")
        .values_list(
            "pk", "player__pupil", "player__role", "season", "all_points", "games", "final_place"
        )
    )
    careers = defaultdict(list)
    for pk, pupil_id, role, season_id, points, games, place in standings:
        basis = Basis.INDIVIDUAL_PLACE if role == Role.INDIVIDUAL else Basis.TEAM_PLACE
        national = [(NATIONAL, place)] if place else []
        own = [Finish(basis, *each) for each in (*national, *finishes[pk])]
        careers[pupil_id].append(SeasonRecord(season_id, rules[season_id], points, games, own))
    return careers

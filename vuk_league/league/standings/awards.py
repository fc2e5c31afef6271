"""Keeps each pupil's awards in step with what their standings entitle them to."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from vuk_league.league import access, bulk
from vuk_league.league.access import Actor
from vuk_league.league.compiled import Ids, compiled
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
from vuk_league.results.scopes import NATIONAL, Scope


class DueCard(NamedTuple):
    pupil_id: int
    season_id: int
    key: str
    kind: str
    card: str


class StoredAward(NamedTuple):
    pk: int
    pupil_id: int
    season_id: int
    key: str
    kind: str
    card: str
    entitled: bool
    packed_at: datetime | None


def update(pupil_ids: Ids) -> None:
    due = (
        DueCard(pupil_id, season_id, rule.key, CardKind.of(rule), rule.card)
        for pupil_id, career in _careers(pupil_ids).items()
        for season_id, rule in entitlements(career)
    )
    reconcile(_all_but_prizes(pupil_ids), chain(due, map(DueCard._make, _due_gifts(pupil_ids))))
    dealing.update(pupil_ids)


def reconcile(awards: Iterable[Any], due: Iterable[DueCard]) -> None:
    """Add what is due and not among these awards, and withdraw those that are not due.

    An award is given as the fields of `StoredAward`.
    """
    stored = {_identity(award): award for award in map(StoredAward._make, awards)}
    new, changed = [], []
    for each in due:
        award = stored.pop(_identity(each), None)
        if award is None:
            new.append(each)
            continue
        # A card that is in an envelope stays the card that it is.
        card = award.card if award.packed_at else each.card
        if (award.entitled, award.season_id, award.card) != (True, each.season_id, card):
            changed.append((award.pk, True, each.season_id, card, None))
    changed += [
        (it.pk, False, it.season_id, it.card, None) for it in stored.values() if it.entitled
    ]
    bulk.update(Award, ["id", "entitled", "season", "card", "noted_at"], changed)
    bulk.insert(Award, DueCard._fields, new)


def merge(actor: Actor, *, keep: Pupil, duplicate: Pupil) -> None:
    """Of two awards of one card, the pupil keeps the one that got further, and any choice.

    If the other has been packed or posted too, it stays with the duplicate, who is entitled to
    nothing: so the packer is told to take it out, or the organiser that it went twice.
    """
    own = {_card_of(award): award for award in keep.awards.all()}
    for award in duplicate.awards.all():
        if _card_of(award) not in own:
            access.save_as(actor, award, pupil=keep)
            continue
        surplus, kept = sorted(
            [award, own[_card_of(award)]], key=lambda a: (bool(a.posted_at), bool(a.packed_at))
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


def _identity(award: StoredAward | DueCard) -> tuple[int, int | None, str]:
    return award.pupil_id, *_card_of(award)


def _card_of(award: Award | StoredAward | DueCard) -> tuple[int | None, str]:
    return None if award.kind == CardKind.LEVEL else award.season_id, award.key


def _careers(pupil_ids: Ids) -> dict[int, list[SeasonRecord]]:
    rules: dict[int, list[Rule]] = defaultdict(list)
    for award_rule in (AwardRule(*columns) for columns in _rules()):
        rules[award_rule.season_id].append(award_rule.rule)
    standings = _standings(pupil_ids)
    finishes = defaultdict(list)
    for standing_id, place, *scope in _final_places([standing[0] for standing in standings]):
        finishes[standing_id].append((Scope(*scope), place))
    careers = defaultdict(list)
    for pk, pupil_id, role, season_id, points, games, place in standings:
        basis = Basis.INDIVIDUAL_PLACE if role == Role.INDIVIDUAL else Basis.TEAM_PLACE
        national = [(NATIONAL, place)] if place else []
        own = [Finish(basis, *each) for each in (*national, *finishes[pk])]
        careers[pupil_id].append(SeasonRecord(season_id, rules[season_id], points, games, own))
    return careers


@compiled
def _all_but_prizes(pupil_ids: Ids) -> QuerySet[Award, Any]:
    own = Award.objects.filter(pupil__among=pupil_ids).exclude(key__startswith=PRIZE_KEY)
    return own.order_by().values_list(*StoredAward._fields)


@compiled
def _due_gifts(pupil_ids: Ids) -> QuerySet[Award, Any]:
    """A card by hand is owed unless it is taken back, or the pupil is disqualified that season."""
    players = Player.objects.filter(pupil=OuterRef("pupil"), season=OuterRef("season"))
    given = Award.objects.filter(gift__isnull=False, gift__taken_back_at=None)
    due = given.exclude(Exists(players.exclude(disqualification=None)))
    return due.filter(pupil__among=pupil_ids).values_list(*DueCard._fields)


@compiled
def _rules() -> QuerySet[AwardRule, Any]:
    return AwardRule.objects.values_list()


@compiled
def _standings(pupil_ids: Ids) -> QuerySet[Standing, Any]:
    own = Standing.objects.filter(player__pupil__among=pupil_ids).order_by("season__starts_on")
    figures = "all_points", "games", "final_place"
    return own.values_list("pk", "player__pupil", "player__role", "season", *figures)


@compiled
def _final_places(standing_ids: Ids) -> QuerySet[FinalPlace, Any]:
    places = FinalPlace.objects.filter(standing__among=standing_ids)
    return places.values_list("standing", "place", *Scope._fields)

"""A preview makes the very change on a scratch copy. Applying checks that it does the same."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Generic, NamedTuple, TypeVar

from django.apps import apps
from django.utils.translation import gettext as _

from vuk_league.league.effects.comparing import Effect, Fate
from vuk_league.league.effects.reach import parts_of, pupils_around
from vuk_league.league.effects.surveys import survey
from vuk_league.league.lock import write_lock
from vuk_league.league.models import AwardRule, Job, ReturnDeadline, Season
from vuk_league.league.refusals import Refusal
from vuk_league.league.scratch import NOTHING, scratch_copy

T = TypeVar("T")
MAX_LOSSES_PINNED = 50


class Errand(NamedTuple):
    """All that a worker needs to make the same intent: a kind of job, and JSON with no name."""

    kind: str
    params: dict[str, Any]


@dataclass(frozen=True)
class Intent(Generic[T]):
    """A change that has not been made yet."""

    make: Callable[[], T]
    """Calls the use case, on records that it fetches afresh: no rollback reaches into memory."""
    terms: Callable[[T], object]
    """What else the page shows of the change, and must hold when it is applied. By its `repr`."""
    around: Callable[[], Collection[int]] | None = None
    """The pupils whose rows it changes or names, where those are few."""
    rules_of: Season | None = None
    """The season, if it is a change to the whole of one."""
    errand: Errand | None = None
    """Set if it is too long for a request."""


@dataclass(frozen=True)
class Preview(Generic[T]):
    result: T
    effect: Effect
    fingerprint: str
    """Digests of the settings before, of the terms and of the effect, joined by `_`."""


class LookAgain(Refusal):
    """The change would no longer do what its preview showed."""


def preview(intent: Intent[T]) -> Preview[T]:
    """Holds nobody up, waits for nobody, and leaves nothing behind."""
    return _try_out(intent, for_ranks=True)


@write_lock()
def apply(intent: Intent[T], *, seen: str) -> T:
    """`seen` is the fingerprint of the preview that the user has looked at."""
    require_settings_as_seen(seen)
    made = _make(intent, _reach(intent), for_ranks=False)
    _require_same(made.fingerprint, seen)
    return made.result


def require_effect_as_seen(intent: Intent[T], seen: str) -> None:
    """The slow half of `apply`'s check, without the lock."""
    require_settings_as_seen(seen)
    _require_same(_try_out(intent, for_ranks=False).fingerprint, seen)


@write_lock()
def apply_on_same_terms(intent: Intent[T], seen: str) -> T:
    """The quick half, which needs nothing to have been derived."""
    require_settings_as_seen(seen)
    result = intent.make()
    _require_same(_terms(intent, result), seen.split("_")[1])
    return result


def settings_are_as_seen(seen: str) -> bool:
    return seen.startswith(_settings())


def require_settings_as_seen(seen: str) -> None:
    if seen.count("_") != 2:
        raise LookAgain(_("Nothing has been done yet. Look at what would happen first."))
    if not settings_are_as_seen(seen):
        raise LookAgain(
            _(
                "A setting has changed since you looked, so nothing has been done. Look again: "
                "this is what would happen now."
            )
        )


def _require_same(now: str, seen: str) -> None:
    if now != seen:
        raise LookAgain(
            _(
                "The effect has changed since you looked, so nothing has been done. Look again: "
                "this is what would happen now."
            )
        )


def _try_out(intent: Intent[T], *, for_ranks: bool) -> Preview[T]:
    with scratch_copy() as parts:
        histories = (model for model in apps.get_models() if hasattr(model, "history_type"))
        parts |= dict.fromkeys([Job, *histories], NOTHING)  # no use case reads these
        reached = _reach(intent)
        if reached is not None:
            parts |= parts_of(reached)
        return _make(intent, reached, for_ranks=for_ranks)


def _reach(intent: Intent[T]) -> set[int] | None:
    return pupils_around(intent.around()) if intent.around else None


def _make(intent: Intent[T], reached: set[int] | None, *, for_ranks: bool) -> Preview[T]:
    settings = _settings()
    seasons = list(Season.objects.filter(closed_at=None))
    season_ids = {season.pk for season in (*seasons, intent.rules_of) if season}
    before = survey(season_ids, reached, for_ranks=for_ranks)
    result = intent.make()
    effect = Effect(before, survey(season_ids, reached, for_ranks=for_ranks))
    is_wide = intent.rules_of or intent.errand
    pinned = _outline(effect) if is_wide else [shift.essence for shift in effect.shifts]
    return Preview(result, effect, f"{settings}_{_terms(intent, result)}_{digest(pinned)}")


def _terms(intent: Intent[T], result: T) -> str:
    return digest(intent.terms(result), _settings())


def _outline(effect: Effect) -> object:
    """Any booklet may alter the figures of a wide change, so on a busy day they never hold.

    What must hold is which tables move, what happens to which cards, and who loses one. Of more
    losses than anybody reads, only those of packed and posted cards are pinned.
    """
    tables = sorted(
        {shift.competitor[:2] for shift in effect.shifts if shift.before != shift.after}
    )
    fates = [(card, list(counts)) for card, counts in effect.cards.items()]
    losses = [(s.competitor, card) for s in effect.shifts for card in s.cards if card.is_loss]
    if len(losses) > MAX_LOSSES_PINNED:
        losses = [(holder, card) for holder, card in losses if card.fate != Fate.WITHDRAWN]
    return tables, fates, losses


def _settings() -> str:
    return digest(
        list(Season.objects.order_by("pk").values_list()),
        [(rule.season_id, rule.rule) for rule in AwardRule.objects.order_by("pk")],
        list(ReturnDeadline.objects.order_by("pk").values_list("season", "due_on")),
    )


def digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=12).hexdigest()

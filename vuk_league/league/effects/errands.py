"""Previewing and applying, in the worker, a change that is too long for a request.

Such an `Intent` has an `Errand`. The handler of that kind of job makes the same intent again from
the errand's parameters, and hands it to `run`.
"""

import json
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access, jobs, lock
from vuk_league.league.collector import seldom_collecting
from vuk_league.league.effects import previews
from vuk_league.league.effects.comparing import AbridgedEffect
from vuk_league.league.effects.previews import Errand, Intent, LookAgain
from vuk_league.league.models import Job, Player, User
from vuk_league.league.refusals import Refusal
from vuk_league.league.standings import arrears

MAX_PLAYERS_AT_ONCE = 600
"""In all seasons together, since comparing a season's cards reads them all."""
PREVIEW_KEPT_SECONDS = 3600


class KeptPreview(NamedTuple):
    """It holds ids, codes and figures, and no name."""

    result: Any
    effect: AbridgedEffect
    fingerprint: str


def if_league_is_large(errand: Errand) -> Errand | None:
    """For a change to a whole season."""
    return errand if Player.objects.all()[MAX_PLAYERS_AT_ONCE:].exists() else None


def order_preview(*, actor: User, errand: Errand) -> Job:
    return _order(actor, errand, {"is_preview": True})


def order_change(*, actor: User, errand: Errand, seen: str | None) -> Job:
    """`seen` is a preview's fingerprint, or None for a change that may be made unseen."""
    if seen is not None:
        previews.require_settings_as_seen(seen)
    return _order(actor, errand, {"is_preview": False, "seen": seen})


def find_preview(actor: User, errand: Errand, public_id: str) -> Job | None:
    """The one whose pages are being turned, or else the latest, if nothing was saved since.

    One that has expired, or that a change of settings has overtaken, is not found.
    """
    ordered = _ordered(actor, errand, {"is_preview": True}).defer("params")
    named = ordered.filter(public_id=public_id).first()
    job = named or ordered.exclude(state=Job.State.FAILED).order_by("pk").last()
    if job is None or job.state != Job.State.DONE:
        return job
    if not cache.has_key(_key(job.public_id, "basis")):  # `get` would delete an expired one
        return None
    revision, fingerprint = cache.get(_key(job.public_id, "basis"))
    if named:  # a refusal has no fingerprint
        return job if not fingerprint or previews.settings_are_as_seen(fingerprint) else None
    return job if revision == lock.revision() else None


def preview_of(job: Job) -> KeptPreview:
    """Of one that has ended. It raises what previewing at once would have."""
    outcome: KeptPreview | Refusal = cache.get(_key(job.public_id, "outcome"), Refusal(job.error))
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def is_made(job: Job) -> bool:
    """Whether its facts are stored. Arrears may remain."""
    return bool(job.params.get("is_made"))


def to_follow(kinds: Collection[str]) -> list[Job]:
    """Changes that are under way, or have failed and not been tried again."""
    changes = Job.objects.filter(kind__in=kinds, params__is_preview=False)
    retried = changes.filter(kind=OuterRef("kind"), pk__gt=OuterRef("pk"))
    tried_again = Q(state=Job.State.FAILED) & Exists(retried)
    return list(changes.exclude(state=Job.State.DONE).exclude(tried_again).defer("params"))


@seldom_collecting()
def run(job: Job, intend: Callable[[User, dict[str, Any]], Intent[Any]]) -> None:
    if job.owner is None:
        raise PermissionDenied
    if not is_made(job):
        arrears.run(None)  # or the change would be compared with another that is half done
        intent = partial(intend, job.owner, job.params["errand"])
        if job.params["is_preview"]:
            return _keep_preview(job, intent)
        try:
            _make(job, intent())
        except LookAgain:  # whose own words point at a new preview below them
            message = _("Its effect is no longer what you saw. Go back, and look at it again.")
            raise Refusal(message) from None
    return arrears.run(job)


def _keep_preview(job: Job, intend: Callable[[], Intent[Any]]) -> None:
    revision, fingerprint = lock.revision(), ""
    outcome: KeptPreview | Refusal
    try:
        preview = previews.preview(intend())
    except Refusal as refusal:
        outcome = refusal
    else:
        fingerprint = preview.fingerprint
        outcome = KeptPreview(preview.result, preview.effect.abridged(), fingerprint)
    # In the order in which they must expire.
    kept = {
        _key(job.public_id, "basis"): (revision, fingerprint),
        _key(job.public_id, "outcome"): outcome,
        _key(fingerprint, "revision"): revision,
    }
    cache.set_many(kept, PREVIEW_KEPT_SECONDS)


def _make(job: Job, intent: Intent[Any]) -> None:
    """The effect is checked before the lock is taken, as if later saves had come after it."""
    seen = job.params["seen"]
    if seen is not None and cache.get(_key(seen, "revision")) != lock.revision():
        previews.require_effect_as_seen(intent, seen)
    with arrears.allowed(), lock.write_lock():
        job.refresh_from_db()
        if is_made(job):  # by a worker that was taken for dead
            return
        if seen is None:
            intent.make()
        else:
            previews.apply_on_same_terms(intent, seen)
        job.params = {"is_preview": False, "is_made": True, "asked": job.params["asked"]}
        job.save(update_fields=["params"])


@transaction.atomic
def _order(actor: User, errand: Errand, task: dict[str, Any]) -> Job:
    """A second click finds the job of the first."""
    access.require_organiser(actor)
    unfinished = _ordered(actor, errand, task).filter(
        state__in=[Job.State.QUEUED, Job.State.RUNNING]
    )
    params = task | {"errand": errand.params, "asked": _asked(errand, task)}
    return unfinished.first() or jobs.enqueue(errand.kind, params, owner=actor)


def _ordered(actor: User, errand: Errand, task: dict[str, Any]) -> QuerySet[Job]:
    return Job.objects.filter(kind=errand.kind, owner=actor, params__asked=_asked(errand, task))


def _asked(errand: Errand, task: dict[str, Any]) -> str:
    """Never all digits, which a lookup in SQLite's JSON would take for a number."""
    return "#" + previews.digest(json.dumps([errand.params, task]))


def _key(name: str, part: str) -> str:
    return f"preview:{name}:{part}"

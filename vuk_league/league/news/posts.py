"""The news: writing, publishing and removing posts."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from vuk_league.hungarian.names_in_text import Names
from vuk_league.league import access, markup, visibility
from vuk_league.league.access import Actor
from vuk_league.league.lock import write_lock
from vuk_league.league.models import Naming, Post, Pupil
from vuk_league.league.news import wording
from vuk_league.league.news.wording import ChangedMeanwhile, NamesPupils

_TEASER_LENGTH = 180


class Teaser(NamedTuple):
    post: Post
    title: str
    opening: str


def published() -> QuerySet[Post]:
    return (
        Post.objects.exclude(published_at=None)
        .annotate(names_pupils=Exists(Naming.objects.filter(post=OuterRef("pk"))))
        .order_by("-published_at", "-pk")
    )


def teasers(count: int = 3) -> list[Teaser]:
    """The latest posts in brief. Search engines read the home page, so they name no pupil."""
    latest = list(published()[:count])
    names = Names(Pupil.objects.filter(namings__post__in=latest).values_list("name", flat=True))
    return [
        Teaser(
            post,
            names.remove(post.title),
            Truncator(names.remove(markup.plain(post.text))).chars(_TEASER_LENGTH),
        )
        for post in latest
    ]


def to_mend() -> QuerySet[Post]:
    """Those that name a pupil whose consent has gone since."""
    return published().filter(pk__in=_lapsed().values("post"))


def as_shown(posts: Iterable[Post]) -> list[Post]:
    """With a gap for the name of a pupil whose consent has gone since. Never save these."""
    shown = list(posts)
    for post_id, name in _lapsed().filter(post__in=shown).values_list("post", "pupil__name"):
        post = next(post for post in shown if post.pk == post_id)
        post.title, post.text = Names([name]).remove([post.title, post.text])
    return shown


def _lapsed() -> QuerySet[Naming]:
    return Naming.objects.exclude(visibility.only_public("pupil"))


def version_of(post: Post | None) -> str:
    return wording.digest(post.title, post.text, bool(post.published_at)) if post else ""


def checked_post(title: str, text: str) -> Post:
    """Not stored."""
    title = wording.checked_heading(title, field="title", missing=_("The title is missing."))
    return Post(title=title, text=wording.checked_text(text))


def save_post(
    *,
    actor: Actor,
    public_id: str,
    title: str,
    text: str,
    publish: bool,
    version: str = "",
    names_seen: str = "",
) -> Post:
    """A new post has its id before it is saved, so a form that comes twice makes one.

    Without `publish` it is a draft, even if it was public. A post with a pupil's name is published
    only with the `seen` of the `NamesPupils` that it raised.
    """
    access.require_organiser(actor)
    wanted = checked_post(title, text)
    wanted.published_at = timezone.now() if publish else None
    named = _cleared_names(wanted, names_seen) if publish else []
    with write_lock():
        stored = Post.objects.filter(public_id=public_id).first()
        post = stored or Post(public_id=public_id)
        if version_of(stored) != version_of(wanted):
            _require_version(stored, version)
            post.title, post.text, post.changed_at = wanted.title, wanted.text, timezone.now()
            post.published_at = (post.published_at or post.changed_at) if publish else None
            post.save()
        post.namings.all().delete()
        Naming.objects.bulk_create(Naming(post=post, pupil=pupil) for pupil in named)
    return post


def _cleared_names(post: Post, names_seen: str) -> list[Pupil]:
    """The pupils with consent. The writer has said that any other name is a namesake's."""
    names = wording.pupils_named(post.title, post.text, markup.plain(post.text))
    seen = wording.digest([(each.name, len(each.pupils), len(each.consenting)) for each in names])
    if names and names_seen != seen:
        raise NamesPupils(_("This would make a pupil's name public."), names, seen=seen)
    return [pupil for each in names for pupil in each.consenting]


def _require_version(stored: Post | None, version: str) -> None:
    if version == version_of(stored):
        return
    if stored:
        message = _(
            "The post has been changed since you opened it. Your text is below, not yet saved. "
            "Saving it again replaces the other change."
        )
    else:
        message = _("The post has been deleted since you opened it. Save again to bring it back.")
    raise ChangedMeanwhile(message, version=version_of(stored))


@write_lock()
def withdraw_post(*, actor: Actor, public_id: str) -> None:
    """It becomes a draft again."""
    access.require_organiser(actor)
    Post.objects.filter(public_id=public_id).update(published_at=None)
    Naming.objects.filter(post__public_id=public_id).delete()


@write_lock()
def delete_post(*, actor: Actor, public_id: str) -> None:
    access.require_organiser(actor)
    Post.objects.filter(public_id=public_id).delete()

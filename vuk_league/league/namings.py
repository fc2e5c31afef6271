"""A post's tie to a pupil finds the name by its spelling, so a new spelling must not lose it."""

from django.utils import timezone

from vuk_league.hungarian.names_in_text import Names
from vuk_league.league.lock import assert_locked
from vuk_league.league.models import Post, Pupil


def drop_former_name(pupil: Pupil, former: str) -> None:
    """It becomes a gap now, or it would stay public when consent ends or the pupil is erased.

    The new name is not put in its place: that would let a teacher write in the organiser's posts.
    """
    assert_locked()
    old, new = Names([former]), Names([pupil.name])
    for post in Post.objects.filter(namings__pupil=pupil).distinct():
        rest = new.remove([post.title, post.text])
        if old.remove(rest) != rest:
            post.title, post.text = old.remove([post.title, post.text])
            post.changed_at = timezone.now()
            post.save()

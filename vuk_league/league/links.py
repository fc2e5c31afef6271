"""Whole addresses, for paper and mail. The two short paths are printed, so they never change."""

from django.conf import settings

from vuk_league.league.models import Booklet, Pupil


def absolute(path: str) -> str:
    return f"{settings.SITE_URL or settings.LOCAL_URL}{path}"


def booklet_url(booklet: Booklet) -> str:
    return absolute(f"/f/{booklet.token}")


def pupil_url(pupil: Pupil) -> str:
    return absolute(f"/j/{pupil.token}")

"""A typist and a packer to sign in as, and some booklets for the packer to post."""

from collections.abc import Sequence

from vuk_league.league.booklets import by_post
from vuk_league.league.models import Club, Season, User
from vuk_league.league.parcels import booklets

TYPIST = "rogzito@example.com"
PACKER = "csomagolo@example.com"


def add_staff(*, organiser: User, clubs: Sequence[Club], season: Season) -> None:
    password = organiser.password
    User.objects.create(email=TYPIST, name="Minta Rögzítő", password=password, is_typist=True)
    packer = User.objects.create(
        email=PACKER, name="Minta Csomagoló", password=password, is_packer=True
    )
    by_post.offer_by_post(actor=organiser, season=season, is_offered=True)
    asked = [
        by_post.ask_for_booklets(
            actor=organiser, club=club, season=season, serials=serials, language="hu"
        )
        for club in clubs
        if (serials := [booklet.serial for booklet in by_post.on_offer(club, season)])
    ]
    booklets.pack_booklets(actor=packer, parcel_ids=[parcel.public_id for parcel in asked[:1]])

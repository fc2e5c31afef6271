"""A parent who has entered a child alone, and a club that she has asked for a visit."""

from vuk_league.league.alone import asking, entering, listings
from vuk_league.league.clubs import households
from vuk_league.league.models import Club, ClubRequest, Season, User
from vuk_league.league.registration import approval
from vuk_league.league.registration.recognition import Entrant


def add_parent(email: str, *, organiser: User, club: Club, season: Season) -> None:
    note = "Csütörtökön 14 órától játszunk a könyvtárban. Kezdőket is várunk."
    listings.change_listing(actor=organiser, club=club, is_listed=True, listing_note=note)
    parent = User.objects.create(
        email=email,
        name="Minta Szülő",
        password=organiser.password,
        enters_as=User.EntersAs.PARENT,
    )
    if not season.registration_is_open:
        return
    player = entering.enter_alone(
        actor=parent, season=season, school=club.school, entrant=Entrant("Minta Vilma", "8.c")
    )
    households.change_address(
        actor=parent, recipient=parent.name, address=f"{club.school.settlement}, Otthon utca 1."
    )
    approval.approve(actor=organiser, players=[player])
    asking.ask_club(
        actor=parent,
        club=club,
        wish=ClubRequest.Wish.VISIT,
        pupil=player.pupil,
        message="Bármelyik csütörtök jó lenne.",
    )

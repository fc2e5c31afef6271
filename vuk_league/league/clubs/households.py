"""The households behind those who enter alone: one for each account and school.

A household is a `Club`, so booklets, batches and parcels need no second set of rules.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from vuk_league.league import access
from vuk_league.league.clubs import founding
from vuk_league.league.lock import assert_locked, write_lock
from vuk_league.league.models import BookletParcel, Club, Job, Parcel, Pupil, School, User
from vuk_league.league.refusals import Refusal


def households_of(user: User) -> QuerySet[Club]:
    return user.clubs.filter(is_household=True).order_by("pk")


def pupils_at_home(user: User) -> QuerySet[Pupil]:
    """An organiser's too are only their own children."""
    return access.pupils_of(user).filter(club__in=households_of(user), erased_at=None)


def entered_pupils(user: User) -> QuerySet[Pupil]:
    """Without one whose only entry was taken back, and who stays for an imported game's sake."""
    return pupils_at_home(user).exclude(players=None)


def enters_alone(user: User) -> bool:
    """Whether that is all that they do here. A teacher who is also a parent has a club."""
    if not user.enters_as or access.is_staff(user):
        return False
    return not user.clubs.filter(is_household=False).exists()


def household_at(user: User, school: School) -> Club:
    """It is made if need be, with the address that the user has given already."""
    assert_locked()
    if found := households_of(user).filter(school=school).first():
        return found
    addressed = households_of(user).exclude(address="").first()
    household = Club.objects.create(
        school=school,
        is_household=True,
        language=user.language,
        recipient=addressed.recipient if addressed else "",
        address=addressed.address if addressed else "",
    )
    household.managers.add(user)
    return household


@write_lock()
def change_address(*, actor: User, recipient: str, address: str) -> None:
    """Siblings at two schools live at one address."""
    households = households_of(actor).filter(pk__in=pupils_at_home(actor).values("club"))
    if not households:
        raise Refusal(_("Enter a player first."))
    for household in households:
        founding.change_details(
            actor=actor,
            club=household,
            recipient=recipient,
            address=address,
            contact_email="",
            language=actor.language,
        )


def empty_households() -> QuerySet[Club]:
    """Their players have joined a club, changed school or been erased."""
    return Club.objects.filter(is_household=True).exclude(pupils__name__gt="")


def clear_empty() -> None:
    """A home address is not kept once nothing is left that could be posted there."""
    assert_locked()
    BookletParcel.objects.asked().filter(club__in=empty_households()).delete()
    served = empty_households().exclude(pk__in=Parcel.objects.to_post().values("club"))
    served.exclude(address="", recipient="").update(address="", recipient="")
    unused = founding.unused_clubs().filter(is_household=True, events=None, batches=None)
    for household in unused.filter(booklet_parcels=None, inquiries=None, suspicions=None):
        Job.objects.filter(params__club_id=household.pk).delete()
        household.delete()

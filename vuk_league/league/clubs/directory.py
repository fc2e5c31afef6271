"""The organiser's search of clubs."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from vuk_league.hungarian.text import clean, fold
from vuk_league.league import access
from vuk_league.league.access import Actor
from vuk_league.league.models import Club, Team, User
from vuk_league.league.schools.finding import matching_schools
from vuk_league.league.search import matching, terms


def find_clubs(*, actor: Actor, text: str) -> QuerySet[Club]:
    """By school and town, by a teacher's name or address, or by a team's name."""
    clubs = access.clubs_of(actor)
    if text := clean(text):
        teams = Team.objects.filter(matching(text, "folded"))
        clubs = clubs.filter(
            Q(school__in=matching_schools(text))
            | Q(contact_email__icontains=text)
            | Q(pk__in=teams.values("club"))
            | Exists(User.objects.filter(clubs=OuterRef("pk"), pk__in=_teachers(terms(text))))
        )
    return (
        clubs.select_related("school")
        .prefetch_related("managers")
        .annotate(pupil_count=Count("pupils", filter=~Q(pupils__name="")))
        .order_by("school__sort_key", "pk")
    )


def clubs_reached_at(*, actor: Actor, email: str) -> QuerySet[Club]:
    """By the whole address: `eva@example.com` is not `kiss.eva@example.com`."""
    managed = User.objects.filter(clubs=OuterRef("pk"), email__iexact=email)
    return find_clubs(actor=actor, text="").filter(Q(contact_email__iexact=email) | Exists(managed))


def _teachers(wanted: list[str]) -> list[int]:
    """Adults have no folded name on record, and are few enough to fold here."""
    everyone = User.objects.values_list("pk", "name", "email")
    folded = ((pk, fold(f"{name} {email}")) for pk, name, email in everyone)
    return [pk for pk, text in folded if all(term in text for term in wanted)]

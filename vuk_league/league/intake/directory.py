"""The organiser's search of clubs, pupils and schools. Every word must match, in any order."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet

from vuk_league.hungarian.schools import school_words
from vuk_league.hungarian.text import clean, words
from vuk_league.league import access, codes
from vuk_league.league.access import Actor
from vuk_league.league.models import Club, Player, Pupil, School, Team, User

_MAX_WORDS = 30


def find_pupils(*, actor: Actor, text: str) -> QuerySet[Pupil]:
    """By name or alias, or by one or more codes, a merged duplicate's too."""
    terms = words(text)[:_MAX_WORDS]
    if terms and all(term.isdecimal() and len(term) <= max(codes.CODE_LENGTHS) for term in terms):
        # "572 431" is one code, as it may be written down.
        typed = [*terms, "".join(terms)[: max(codes.CODE_LENGTHS) + 1]]
        match = Q(pk__in=codes.pupil_ids_by_code(map(int, typed)).values())
    else:
        by_name = Q(*(Q(folded__contains=term) for term in terms))
        match = by_name | Q(*(Q(alias_folded__contains=term) for term in terms))
    return with_seasons(access.pupils_of(actor).filter(match, erased_at=None))


def with_seasons(pupils: QuerySet[Pupil]) -> QuerySet[Pupil]:
    """With their school, and their players from the latest back."""
    players = Player.objects.select_related("season").order_by("-season__starts_on")
    return pupils.select_related("club__school").prefetch_related(Prefetch("players", players))


def find_clubs(*, actor: Actor, text: str) -> QuerySet[Club]:
    """By school and town, by a teacher's name or address, or by a team's name."""
    clubs = access.clubs_of(actor)
    if text := clean(text):
        terms = words(text)[:_MAX_WORDS] or [text]
        teams = Team.objects.filter(*(Q(folded__contains=term) for term in terms))
        clubs = clubs.filter(
            Q(school__in=_schools(text))
            | Q(contact_email__icontains=text)
            | Q(pk__in=teams.values("club"))
            | Exists(User.objects.filter(clubs=OuterRef("pk"), pk__in=_teachers(terms)))
        )
    return (
        clubs.select_related("school")
        .prefetch_related("managers")
        .annotate(pupil_count=Count("pupils", filter=~Q(pupils__name="")))
        .order_by("school__sort_key", "pk")
    )


def find_schools(*, text: str) -> QuerySet[School]:
    """By name, town or OM code."""
    return _schools(text).annotate(club_count=Count("clubs")).order_by("sort_key", "pk")


def _schools(text: str) -> QuerySet[School]:
    schools = School.objects.all()
    for term in words(text)[:_MAX_WORDS]:
        written_out = Q(*(Q(folded__contains=word) for word in school_words(term)))
        elsewhere = Q(settlement_key__contains=term) | Q(om_code=term.zfill(6))
        schools = schools.filter(Q(folded__contains=term) | written_out | elsewhere)
    return schools


def _teachers(terms: list[str]) -> list[int]:
    """Adults have no folded name on record, and are few enough to fold here."""
    everyone = User.objects.values_list("pk", "name", "email")
    folded = ((pk, " ".join(words(f"{name} {email}"))) for pk, name, email in everyone)
    return [pk for pk, text in folded if all(term in text for term in terms)]

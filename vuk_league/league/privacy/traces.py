"""Removing names from wherever adults may have typed them.

Every text and JSON column of the league is searched, so a new table is covered by default. A name
is a teacher's input and may be anything, which is why its reach is limited: the rows of the clubs
that knew the child, and what organisers wrote.
"""

from collections.abc import Collection, Iterator

from django.apps import apps
from django.db import models
from django.db.models import Q, QuerySet

from vuk_league.hungarian.names_in_text import GAP, Names
from vuk_league.hungarian.text import words
from vuk_league.league.models import (
    Award,
    AwardRule,
    BookletParcel,
    Club,
    Disqualification,
    Event,
    FormerName,
    Inquiry,
    League,
    ListDraft,
    Mention,
    Parcel,
    Player,
    Prize,
    PrizeCard,
    PublicLine,
    Pupil,
    Row,
    School,
    Season,
    Team,
    User,
    Verdict,
    Voiding,
)
from vuk_league.league.models.parcels import Consignment
from vuk_league.league.standings.neutral_names import free_name
from vuk_league.league.standings.public_lines import relist

_NAMESAKES = (Pupil, PublicLine, User, School, FormerName, League, Season, AwardRule)
"""A name in these is somebody else's: another child's, an adult's, or a school's."""
_TREATED_APART = {
    (Team, "name"),
    (Club, "recipient"),
    (Club, "address"),
    (Parcel, "recipient"),
    (Parcel, "address"),
    (BookletParcel, "recipient"),
    (BookletParcel, "address"),
}
_NO_FREE_TEXT = {
    (Player, "class_label"),
    (Award, "card"),
    (Award.history.model, "card"),
    (Prize, "card"),
    (PrizeCard, "name"),
    (Parcel, "school"),
    (Parcel, "settlement"),
    (BookletParcel, "school"),
    (BookletParcel, "settlement"),
    (Row, "against"),
    (Row.history.model, "against"),
    (Verdict, "opponents"),
}
_BY_ORGANISERS = {"reason", "refusal_reason"}
_TEXT = (models.CharField, models.TextField, models.JSONField)
_NOT_TEXT = (models.SlugField, models.EmailField)
_DEEPEST_PATH = 4


def remove(pupils: Collection[Pupil]) -> None:
    """For a few hundred pupils at a time, with their duplicates, while they still have names."""
    names = Names(pupil.name for pupil in pupils)
    full_names = Names(pupil.name for pupil in pupils if len(words(pupil.name)) > 1)
    own = {pupil.club_id for pupil in pupils}
    own |= set(Player.objects.filter(pupil__in=pupils).values_list("club", flat=True))
    own |= set(Parcel.objects.filter(awards__pupil__in=pupils).values_list("club", flat=True))
    by_post = BookletParcel.objects.filter(booklets__player__pupil__in=pupils)
    own |= set(by_post.values_list("club", flat=True))
    lost = Parcel.objects.filter(lost_cards__award__pupil__in=pupils)
    own |= set(lost.values_list("club", flat=True))
    naming = Mention.objects.filter(code__in=[pupil.code for pupil in pupils])
    opponents = set(naming.values_list("row__pupil__club", flat=True).distinct())
    hosts = Event.objects.filter(participants__pupil__in=pupils).exclude(club=None)
    opponents = (opponents | set(hosts.values_list("club", flat=True))) - own

    # A list may have a name in two cells, where no search finds it.
    ListDraft.objects.filter(club__in=own).delete()
    for model, field in _columns():
        rows = model._base_manager.order_by()
        path = _path_to_club(model)
        if path:
            _remove(names, rows.filter(**{f"{path}__in": own}), field)
        if path and field.name not in _BY_ORGANISERS:
            rows = rows.filter(Q((f"{path}__in", opponents)) | Q((f"{path}__isnull", True)))
        _remove(full_names, rows, field)
    for team in Team.objects.filter(club__in=own):
        if names.show_in(team.name):
            _rename(team, names)
    for club in Club.objects.filter(pk__in=own):
        _readdress(club, names)
    # What was written about this very child may do with the given name alone.
    parts = Names(part for pupil in pupils for part in words(pupil.name) if len(part) > 2)
    for refused in (
        Player.objects.filter(Q(pupil__in=pupils) | Q(memberships__team__in=_teams(pupils))),
        _teams(pupils),
    ):
        _remove(parts, refused, Player._meta.get_field("refusal_reason"))
    disqualifications = Disqualification.objects.filter(teams__in=_teams(pupils))
    _remove(parts, disqualifications, Disqualification._meta.get_field("reason"))
    voidings = Voiding.objects.filter(rows__pupil__in=pupils).distinct()
    _remove(parts, voidings, Voiding._meta.get_field("reason"))
    for field in (Inquiry._meta.get_field("question"), Inquiry._meta.get_field("answer")):
        _remove(parts, Inquiry.objects.filter(team__in=_teams(pupils)), field)


def _teams(pupils: Collection[Pupil]) -> QuerySet[Team]:
    return Team.objects.filter(memberships__player__pupil__in=pupils)


def _columns() -> Iterator[tuple[type[models.Model], models.Field]]:
    for model in apps.get_app_config("league").get_models():
        for field in model._meta.concrete_fields if model not in _NAMESAKES else ():
            is_text = isinstance(field, _TEXT) and not isinstance(field, _NOT_TEXT)
            is_key = field.choices or field.unique or not field.editable
            if is_text and not is_key and (model, field.name) not in _TREATED_APART | _NO_FREE_TEXT:
                yield model, field


def _path_to_club(model: type[models.Model]) -> str | None:
    """The shortest lookup, along keys that every row has.

    History tables make all keys nullable, and an event without a club is the organiser's own.
    """
    reached = [(model, "")]
    for _ in range(_DEEPEST_PATH + 1):
        for found, path in reached:
            if found is Club:
                return f"{path}pk"
        reached = [
            (key.related_model, f"{path}{key.name}__")
            for found, path in reached
            for key in found._meta.concrete_fields
            if isinstance(key, models.ForeignKey)
            and (not key.null or hasattr(found, "history_type") or found is Event)
        ]
    return None


def _remove(names: Names, rows: QuerySet, field: models.Field) -> None:
    if not names:
        return
    if not isinstance(field, models.JSONField):
        rows = rows.filter(**{f"{field.name}__gt": ""})
    changes = [
        (key, cleared)
        for key, value in rows.values_list("pk", field.name).iterator()
        if (cleared := names.remove(value)) != value
    ]
    for key, cleared in changes:
        rows.model._base_manager.filter(pk=key).update(**{field.name: cleared})


def _rename(team: Team, names: Names) -> None:
    rest = names.remove(team.name)
    taken = team.club.teams.filter(season=team.season_id).values_list("name", flat=True)
    if words(rest) and not Names(team.club.pupil_names()).show_in(rest):
        team.rename(free_name(taken, rest))
    else:
        team.rename(free_name(taken))
    relist(school_ids=[team.club.school_id])


def _readdress(club: Club, names: Names) -> None:
    """A parent may have the cards sent to the child. A street or an adult may share the name."""
    adults = list(club.managers.order_by("pk").values_list("name", flat=True))
    _clear_address(club, names, adults, instead=adults[0] if adults else "")
    for parcel in [*club.parcels.all(), *club.booklet_parcels.all()]:
        _clear_address(parcel, names, adults, instead=GAP)


def _clear_address(
    record: Club | Consignment, names: Names, adults: list[str], *, instead: str
) -> None:
    if record.recipient not in adults and GAP in names.remove(record.recipient):
        record.recipient = instead
    lines = record.address.splitlines()
    kept = [line for line in lines if names.remove(line).strip(" ,.") != GAP]
    if kept != lines:
        record.address = "\n".join(kept)
    record.save(update_fields=["recipient", "address"])

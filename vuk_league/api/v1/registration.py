"""Teams, individuals and reserves, and the organiser's decisions on them."""

from typing import Any

import django_filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers

from vuk_league.api import fields, querysets
from vuk_league.api.resources import Data, PrivateResource, Written, write
from vuk_league.api.v1 import enrolling
from vuk_league.league import access
from vuk_league.league.models import Admission, Role
from vuk_league.league.registration import approval


class PupilSerializer(serializers.Serializer):
    id = fields.public_id(help_text="The same in every season.")
    name = serializers.CharField(source="private_name", help_text="The alias, once erased.")
    code = serializers.IntegerField(help_text="The player code, which opponents write down.")
    alias = serializers.CharField()


class _RegistrationSerializer(serializers.Serializer):
    id = fields.public_id()
    season = fields.season_id()
    club = fields.public_id("club.public_id")
    admission = serializers.ChoiceField(Admission.values)
    refusal_reason = serializers.CharField()
    registered_at = serializers.DateTimeField()


class PlayerSerializer(_RegistrationSerializer):
    """A pupil in a season."""

    pupil = PupilSerializer()
    class_label = serializers.CharField()
    grade = serializers.IntegerField()
    role = serializers.ChoiceField(Role.values)
    team = serializers.RegexField(fields.ID_PATTERN, allow_null=True)


class MemberSerializer(serializers.Serializer):
    player = fields.public_id("player.public_id")
    pupil = PupilSerializer(source="player.pupil")
    class_label = serializers.CharField(source="player.class_label")


class TeamSerializer(_RegistrationSerializer):
    name = serializers.CharField()
    public_name = serializers.CharField(help_text="A neutral one, while the name holds a pupil's.")
    members = MemberSerializer(source="places", many=True, help_text="The present ones.")


class EntrantSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=1000)
    class_label = serializers.CharField(max_length=1000, help_text="Such as `5.a` or `9/Ny`.")
    pupil = fields.Reference(
        access.pupils_of,
        default=None,
        allow_null=True,
        help_text="Which of the club's pupils this is, where name and class leave a doubt.",
    )
    is_new = serializers.BooleanField(
        default=False,
        help_text="Without `pupil`: this is none of the club's pupils, however alike.",
    )


class NewTeamSerializer(serializers.Serializer):
    season = fields.SeasonReference()
    club = fields.Reference(querysets.clubs)
    name = serializers.CharField(help_text="It is public, so put no pupil's name in it.")
    members = fields.BoundedList(
        child=EntrantSerializer(), min_length=1, max_length=20, help_text="Exactly four."
    )


class NewPlayerSerializer(EntrantSerializer):
    season = fields.SeasonReference()
    club = fields.Reference(querysets.clubs)
    role = serializers.ChoiceField([Role.INDIVIDUAL.value, Role.RESERVE.value])


class DecisionSerializer(serializers.Serializer):
    admission = serializers.ChoiceField([Admission.APPROVED.value, Admission.REFUSED.value])
    reason = serializers.CharField(default="", allow_blank=True, help_text="Needed for a refusal.")
    teams = fields.References(querysets.teams, default=list)
    players = fields.References(querysets.players, default=list)


class DecidedSerializer(serializers.Serializer):
    teams = TeamSerializer(many=True)
    players = PlayerSerializer(many=True)


class TeamFilter(django_filters.FilterSet):
    season = fields.by_season()
    club = fields.by_id("club")
    admission = django_filters.ChoiceFilter(choices=Admission.choices)


class PlayerFilter(TeamFilter):
    club = fields.by_club()
    role = django_filters.ChoiceFilter(choices=Role.choices)
    pupil = fields.by_id("pupil")
    code = fields.ByNumber("pupil__code")


@extend_schema_view(
    list=extend_schema(summary="List your clubs' teams"),
    retrieve=extend_schema(summary="Read a team's registration"),
)
class Teams(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.teams)
    serializer_class = TeamSerializer
    filterset_class = TeamFilter
    lookup_url_kwarg = "team"

    @extend_schema(summary="Register a team")
    @write(NewTeamSerializer, TeamSerializer, status=201)
    def create(self, data: Data) -> int:
        """A returning pupil keeps their code. In doubt, the error is `ambiguous_pupil`."""
        return enrolling.enrol_team(self.actor, data)[0].memberships.get().team_id


@extend_schema_view(
    list=extend_schema(summary="List your clubs' players"),
    retrieve=extend_schema(summary="Read a player's registration"),
)
class Players(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.players)
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilter
    lookup_url_kwarg = "player"

    @extend_schema(summary="Register an individual or a reserve")
    @write(NewPlayerSerializer, PlayerSerializer, status=201)
    def create(self, data: Data) -> int:
        """A returning pupil keeps their code. In doubt, the error is `ambiguous_pupil`."""
        return enrolling.enrol_player(self.actor, data).pk


class Decisions(PrivateResource):
    @extend_schema(summary="Approve or refuse registrations (organisers)")
    @write(DecisionSerializer, DecidedSerializer, require=access.require_organiser)
    def create(self, data: Data) -> Written:
        """Founders are decided with their team. What is no longer pending stays as it is."""
        named = {"teams": data["teams"], "players": data["players"]}
        if data["admission"] == Admission.APPROVED:
            approval.approve(actor=self.actor, **named)
        else:
            approval.refuse(actor=self.actor, reason=data["reason"], **named)
        return {kind: [entry.pk for entry in entries] for kind, entries in named.items()}

    def recall(self, written: Any) -> Any:
        return {
            "teams": querysets.teams(self.actor).filter(pk__in=written["teams"]),
            "players": querysets.players(self.actor).filter(pk__in=written["players"]),
        }

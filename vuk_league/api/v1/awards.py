"""The cards that pupils have earned, on their way into the post."""

import django_filters
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers

from vuk_league.api import fields, querysets
from vuk_league.api.resources import Data, PrivateResource, Written, write
from vuk_league.api.v1.registration import PupilSerializer
from vuk_league.league import access
from vuk_league.league.models import Award, CardKind
from vuk_league.league.models.awards import AwardQuerySet
from vuk_league.league.parcels import marking


class AwardSerializer(serializers.Serializer):
    id = fields.public_id()
    season = fields.season_id()
    club = fields.public_id(
        "destination.public_id",
        help_text="Whose parcel it travels in, even if the pupil has since moved.",
    )
    pupil = PupilSerializer()
    card = serializers.CharField()
    prize_card = serializers.CharField(
        allow_null=True,
        help_text="The name of the printed card that it is, where its rule offers any. It can "
        "change until the award is packed.",
    )
    kind = serializers.ChoiceField(CardKind.values)
    state = serializers.ChoiceField(Award.State.values)
    earned_at = serializers.DateTimeField()
    packed_at = serializers.DateTimeField(allow_null=True)
    posted_at = serializers.DateTimeField(allow_null=True)
    tracking = serializers.CharField()
    address_changed = serializers.SerializerMethodField(
        help_text="It is packed, and the club's address or the pupil's club has changed since. "
        "Unpack it and pack it again, or post it to the old address."
    )
    on_hold = serializers.SerializerMethodField(
        help_text="It cannot be packed or posted until an organiser has settled a case in Review. "
        "Teachers always read false here."
    )

    def get_on_hold(self, award: Award) -> bool:
        return award.is_on_hold and access.may_pack(self.context["request"].user)

    def get_address_changed(self, award: Award) -> bool:
        if award.parcel is None or award.posted_at:
            return False
        return award.parcel.address_changed or award.pupil_has_moved


class AwardsSerializer(serializers.Serializer):
    awards = AwardSerializer(many=True, help_text="Those named, as they are now.")


class PackingSerializer(serializers.Serializer):
    awards = fields.References(querysets.awards)


class PostingSerializer(PackingSerializer):
    tracking = serializers.CharField(default="", allow_blank=True)


class AwardFilter(django_filters.FilterSet):
    season = fields.by_season()
    club = django_filters.CharFilter(method="for_club", help_text="An id.")
    pupil = fields.by_id("pupil")
    kind = django_filters.ChoiceFilter(choices=CardKind.choices)
    state = django_filters.ChoiceFilter(choices=Award.State.choices, method="in_state")

    def for_club(self, awards: AwardQuerySet, name: str, club: str) -> QuerySet[Award]:
        return awards.filter(
            Q(parcel__club__public_id=club) | Q(parcel=None, pupil__club__public_id=club)
        )

    def in_state(self, awards: AwardQuerySet, name: str, state: Award.State) -> QuerySet[Award]:
        return awards.in_state(state)


@extend_schema_view(
    list=extend_schema(summary="List your pupils' awards"),
    retrieve=extend_schema(summary="Read an award"),
)
class Awards(mixins.ListModelMixin, mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(querysets.awards)
    serializer_class = AwardSerializer
    filterset_class = AwardFilter
    lookup_url_kwarg = "award"

    @extend_schema(summary="Mark cards as packed (organisers and packers)")
    @write(PackingSerializer, AwardsSerializer, require=access.require_packer, at="pack")
    def pack(self, data: Data) -> Written:
        """Those that are packed or posted already, or `on_hold`, are passed over."""
        marking.pack_awards(actor=self.actor, **data)
        return _named(data)

    @extend_schema(summary="Take cards out of their parcel (organisers and packers)")
    @write(PackingSerializer, AwardsSerializer, require=access.require_packer, at="unpack")
    def unpack(self, data: Data) -> Written:
        """For a slip of the hand, or a card that was withdrawn after it had been packed."""
        marking.unpack_awards(actor=self.actor, **data)
        return _named(data)

    # Named `post`, the method would answer every POST of this resource.
    @extend_schema(summary="Mark packed cards as posted (organisers and packers)")
    @write(PostingSerializer, AwardsSerializer, require=access.require_packer, at="post")
    def mark_posted(self, data: Data) -> Written:
        """Their clubs get a mail. A parcel that still holds a withdrawn card is refused.

        So is a card that is `on_hold`: take it out of the envelope, and name only the others.
        """
        marking.post_awards(actor=self.actor, as_addressed=True, **data)
        return _named(data)


def _named(data: Data) -> Written:
    return {"awards": [award.pk for award in data["awards"]]}

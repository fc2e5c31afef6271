"""Ordering the booklets' PDF, waiting for it, and downloading it."""

from io import BytesIO

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from vuk_league.api import fields, querysets
from vuk_league.api.errors import Refused
from vuk_league.api.resources import Data, PrivateResource, Written, write
from vuk_league.league.models import Job, User
from vuk_league.printing import orders


class PrintJobSerializer(serializers.Serializer):
    id = fields.public_id()
    state = serializers.ChoiceField(Job.State.values)
    done = serializers.IntegerField(help_text="Of `total`, which is 0 until the job has begun.")
    total = serializers.IntegerField()
    error = serializers.CharField(help_text="Why it has failed.")
    created_at = serializers.DateTimeField()


class PrintOrderSerializer(serializers.Serializer):
    season = fields.SeasonReference()
    club = fields.Reference(
        querysets.clubs, required=False, help_text="An organiser may leave it out, for every club."
    )
    only = fields.Reference(
        querysets.teams, querysets.players, required=False, help_text="A team's or a player's id."
    )
    only_unprinted = serializers.BooleanField(default=False)
    folded = serializers.BooleanField(default=False, help_text="Laid out to be folded in half.")
    plain_from_grade_7 = serializers.BooleanField(
        default=True, help_text="Individuals' booklets come without the animals."
    )
    language = serializers.ChoiceField(settings.LANGUAGES, default=orders.PAPER_LANGUAGE)


class PrintJobsSerializer(serializers.Serializer):
    jobs = PrintJobSerializer(many=True, help_text=f"One for {orders.BOOKLETS_PER_FILE} booklets.")


def _print_jobs(user: User) -> QuerySet[Job]:
    """Anybody's: whose a job is lies in its parameters, which `orders` reads."""
    return Job.objects.filter(kind=orders.JOB_KIND).order_by("pk")


@extend_schema_view(retrieve=extend_schema(summary="Follow a print job"))
class PrintJobs(mixins.RetrieveModelMixin, PrivateResource):
    visible_to = staticmethod(_print_jobs)
    serializer_class = PrintJobSerializer
    lookup_url_kwarg = "job"
    # No HEAD: a download marks the booklets as printed.
    http_method_names = ["get", "post"]

    def get_object(self) -> Job:
        return self._own(super().get_object())

    def recall(self, written: dict[str, list[int]]) -> dict[str, list[Job]]:
        return {"jobs": list(map(self._own, super().recall(written)["jobs"]))}

    @extend_schema(summary="Order booklets as a PDF")
    @write(PrintOrderSerializer, PrintJobsSerializer, status=202)
    def create(self, data: Data) -> Written:
        """Prints the booklets that children can still write in, under the serials they have."""
        return {"jobs": [job.pk for job in orders.order_booklets(actor=self.actor, **data)]}

    @extend_schema(summary="Download the PDF", responses={(200, "application/pdf"): bytes})
    @action(detail=True)
    def file(self, request: Request, job: str) -> FileResponse:
        """Its booklets count as printed from now on. It is kept for three days."""
        found = self.get_object()
        if found.state != Job.State.DONE:
            code = "refused" if found.has_ended else "not_ready"
            raise Refused([(None, found.error or _("The PDF is not ready yet."))], code)
        file = orders.collect(actor=self.actor, job=found)
        return FileResponse(BytesIO(file.content), as_attachment=True, filename=file.name)

    def _own(self, job: Job) -> Job:
        try:
            orders.require_job(self.actor, job)
        except PermissionDenied:
            raise Http404 from None
        return job

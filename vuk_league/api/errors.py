"""Whatever goes wrong, as `{"type", "errors": [{"code", "detail", "attr"}]}`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.utils.translation import gettext as _
from drf_standardized_errors.handler import ExceptionHandler
from rest_framework import status
from rest_framework.exceptions import APIException, ErrorDetail, ParseError, ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings

from vuk_league.league.entry.saving import StaleBooklet
from vuk_league.league.events.recording import StaleTable
from vuk_league.league.outages import RETRY_AFTER_SECONDS, Outage, outage_behind
from vuk_league.league.refusals import Refusal


class Refused(ValidationError):
    """The request is well formed, but the league's rules do not allow it."""

    status_code = status.HTTP_422_UNPROCESSABLE_ENTITY

    def __init__(self, faults: Iterable[tuple[str | None, str]], code: str = "refused") -> None:
        """Each fault is the path of a field, or None, and a message."""
        by_field: dict[Any, list[ErrorDetail]] = defaultdict(list)
        for field, message in faults:
            by_field[field].append(ErrorDetail(message, code))
        super().__init__(dict(by_field))


class Stale(APIException):
    status_code = status.HTTP_409_CONFLICT
    default_code = "stale_version"


class TooLarge(APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


class Unavailable(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    wait = RETRY_AFTER_SECONDS


class Handler(ExceptionHandler):
    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if outage := outage_behind(exc):
            return Unavailable(outage.message, outage.value)
        match exc:
            case StaleBooklet() | StaleTable():
                return Stale(exc.message)
            case Refusal():
                return Refused([(exc.field, exc.message)])
            case RequestDataTooBig():
                limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
                return TooLarge(_("A request may have at most %s bytes.") % limit)
            case TooManyFieldsSent():
                return ParseError(_("The address has too many parameters."))
        return super().convert_known_exceptions(exc)

    def report_exception(self, exc: APIException, response: Response) -> None:
        if outage_behind(self.exc) != Outage.BUSY:  # which is no fault
            super().report_exception(exc, response)

    def format_exception(self, exc: APIException) -> dict[str, Any]:
        """A fault of a whole object is put at that object, not at DRF's made-up field in it."""
        body = super().format_exception(exc)
        for error in body["errors"]:
            path = (error["attr"] or "").removesuffix(api_settings.NON_FIELD_ERRORS_KEY)
            error["attr"] = path.removesuffix(".") or None
        return body

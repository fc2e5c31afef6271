"""What the OpenAPI schema says of every operation."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework.permissions import AllowAny

_ERROR = {
    "code": {"type": "string", "description": "For programs. It never changes."},
    "detail": {"type": "string", "description": "For people."},
    "attr": {
        "type": "string",
        "nullable": True,
        "description": "The field at fault, such as `rows.3.land`.",
    },
}
_ERRORS = {
    "type": "object",
    "required": ["type", "errors"],
    "properties": {
        "type": {"type": "string", "enum": ["validation_error", "client_error", "server_error"]},
        "errors": {
            "type": "array",
            "items": {"type": "object", "required": list(_ERROR), "properties": _ERROR},
        },
    },
}
_MEANINGS = {
    "400": "The request does not fit this schema, or names an unknown id.",
    "401": "The token is missing, wrong or revoked.",
    "403": "You have no right to do this.",
    "404": "There is no such thing or page, or it is not yours to see.",
    "409": "Somebody else has saved since you read the version.",
    "413": "The body is too large.",
    "415": "The body is not `application/json`.",
    "422": "The league's rules refuse it.",
    "429": "Too many requests. `Retry-After` gives the seconds to wait.",
    "503": "The site is busy or has no room, and wrote nothing. `Retry-After` gives the wait.",
}


class Operations(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            errors = ResolvedComponent("Errors", ResolvedComponent.SCHEMA, _ERRORS, "Errors")
            self.registry.register_on_missing(errors)
            for status in sorted(self._error_statuses()):
                operation["responses"][status] = {
                    "description": _MEANINGS[status],
                    "content": {"application/json": {"schema": errors.ref}},
                }
        return operation

    def _error_statuses(self) -> set[str]:
        statuses = {"400", "401", "404", "429"}
        if self.method != "GET":
            statuses |= {"413", "415"}
        if self.method == "PUT":
            statuses.add("409")
        is_private = AllowAny not in self.view.permission_classes
        if is_private and (self.method != "GET" or self.path.endswith("/file/")):
            statuses |= {"403", "422", "503"}
        return statuses


def require_replied_fields(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A field that has a default in a request is always there in a reply."""
    for name, schema in result["components"]["schemas"].items():
        if not name.endswith("Request"):
            schema["required"] = list(schema["properties"])
    return result


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "vuk_league.api.authentication.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}

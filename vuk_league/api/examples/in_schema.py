"""Putting the example calls into the OpenAPI schema."""

from typing import Any

from vuk_league.api.examples.calls import CALLS, ERRORS, order_of_calls
from vuk_league.api.examples.records import Json


def add_examples(result: Json, **context: Any) -> Json:
    """Where an operation is called twice, the first call is shown."""
    result["info"]["description"] += f"\n### From a team to a result\n\n{order_of_calls()}\n"
    for call in CALLS:
        method, path = call.request.split()
        operation = result["paths"][f"/api/v1/{path}"][method.lower()]
        _show(operation.get("requestBody"), call.body)
        _show(operation["responses"][str(call.status)], call.reply)
        for error in ERRORS:
            _show(operation["responses"].get(str(error.status)), error.reply)
        # An optional filter would be filled in, and so sent, by whoever tries the request out.
        for parameter in operation.get("parameters", ()):
            if parameter.get("required"):
                parameter.setdefault("example", call.parameters[parameter["name"]])
    return result


def _show(part: Json | None, value: Json | None) -> None:
    if part and value:
        part["content"]["application/json"].setdefault("example", value)

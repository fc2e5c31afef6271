"""The settings of the API's libraries. `vuk_league.settings` reads them before Django is ready."""

from typing import Any

MAX_REQUESTS_A_MINUTE = {"visitor": 120, "user": 600, "logs": 60}

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["vuk_league.api.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["vuk_league.api.parsing.Utf8Json"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "vuk_league.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "vuk_league.api.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "vuk_league.api.schema.Operations",
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_PREFIX": "vuk_", "TOKEN_TTL": None}
KNOX_TOKEN_MODEL = "league.ApiToken"
DRF_STANDARDIZED_ERRORS = {"EXCEPTION_HANDLER_CLASS": "vuk_league.api.errors.Handler"}
SPECTACULAR_SETTINGS = {
    "VERSION": "1",
    "DESCRIPTION": """\
Anybody may read the seasons, tables and cards, and have a game log checked. The rest takes a token
from your account's page, sent as `Authorization: Bearer vuk_…`, and opens what you may open.

- Points are decimal strings, such as `"12.50"`, so that they stay exact.
- A write with an `Idempotency-Key` is done once, however often it is sent within 24 hours.
- Nothing is deleted through the API. An approval or a new booklet cannot be undone; other slips
  are put right on the site's pages.
- Messages are in Hungarian, or in English with `Accept-Language: en`. Codes are never translated.
- A minute allows {visitor} requests from an address without a token, {user} from a user with
  one, and {logs} game logs among them.
- Version 1 may gain addresses, fields and values. It never loses or changes one.
""".format_map(MAX_REQUESTS_A_MINUTE),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Without the usual hook, which would name components after fields that clash, like `state`.
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "vuk_league.api.schema.require_replied_fields",
        "vuk_league.api.examples.in_schema.add_examples",
    ],
}

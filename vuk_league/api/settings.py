"""The settings of the API's libraries. `vuk_league.settings` imports them, so import nothing."""

from typing import Any

REST_FRAMEWORK: dict[str, Any] = {"NUM_PROXIES": 0}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_PREFIX": "vuk_", "TOKEN_TTL": None}
KNOX_TOKEN_MODEL = "league.ApiToken"
DRF_STANDARDIZED_ERRORS: dict[str, Any] = {}
SPECTACULAR_SETTINGS: dict[str, Any] = {}

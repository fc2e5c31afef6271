"""The API's limits of rate."""

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from vuk_league.api.settings import MAX_REQUESTS_A_MINUTE
from vuk_league.league import rate_limits
from vuk_league.league.models import User


class Requests(BaseThrottle):
    """By user, however many tokens they have; without a token, by address."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        scope = self.scope_for(request)
        caller = request.user if isinstance(request.user, User) else request
        self._wait = rate_limits.spend(caller, f"api {scope}", limit=MAX_REQUESTS_A_MINUTE[scope])
        return not self._wait

    def scope_for(self, request: Request) -> str:
        return "user" if request.auth else "visitor"

    def wait(self) -> float:
        return self._wait


class LogRequests(Requests):
    """Replaying a game takes the engine's time."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        return request.method != "POST" or super().allow_request(request, view)

    def scope_for(self, request: Request) -> str:
        return "logs"

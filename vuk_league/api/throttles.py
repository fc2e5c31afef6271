"""Counted in the database's cache, which every process shares."""

from django.utils.crypto import salted_hmac
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle
from rest_framework.views import APIView


class Requests(SimpleRateThrottle):
    """By user, however many tokens they have; without a token, by address."""

    scope = "visitor"

    def allow_request(self, request: Request, view: APIView) -> bool:
        self.scope = self.scope_for(request)
        self.num_requests, self.duration = self.parse_rate(self.get_rate())
        return super().allow_request(request, view)

    def scope_for(self, request: Request) -> str:
        return "user" if request.auth else "visitor"

    def get_cache_key(self, request: Request, view: APIView) -> str:
        """The address itself is not stored."""
        caller = request.user.pk if request.auth else f"from {self.get_ident(request)}"
        return f"api:{self.scope}:{salted_hmac(__name__, str(caller)).hexdigest()}"


class LogRequests(Requests):
    """Replaying a game takes the engine's time."""

    def allow_request(self, request: Request, view: APIView) -> bool:
        return request.method != "POST" or super().allow_request(request, view)

    def scope_for(self, request: Request) -> str:
        return "logs"

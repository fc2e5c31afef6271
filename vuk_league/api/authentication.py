import re
from typing import Any

from django.utils.translation import gettext as _
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from vuk_league.league.accounts import api_tokens


class BearerToken(TokenAuthentication):
    """The only way in. A session's cookie opens nothing here, so no request can be forged."""

    def authenticate_credentials(self, token: bytes) -> Any:
        # Knox would crash on bytes that are no text.
        if not re.fullmatch(rb"\w+", token):
            raise _unknown_token()
        try:
            user, found = super().authenticate_credentials(token)
        except AuthenticationFailed as error:
            raise _unknown_token() from error
        api_tokens.note_use(found)
        return user, found


def _unknown_token() -> AuthenticationFailed:
    return AuthenticationFailed(_("This token has been revoked, or is not whole."))

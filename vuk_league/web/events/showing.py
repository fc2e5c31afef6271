"""A game for which children are showing their cards to one phone.

It lives in the session, on the server. So the phone never holds a card's token, in a page or a
cookie, and every tab that its camera opens finds the same game.
"""

import time
from dataclasses import asdict, dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from vuk_league.league.access import Child
from vuk_league.league.events import claims
from vuk_league.league.events.claims import ShownCard
from vuk_league.league.refusals import Refusal
from vuk_league.web.refusals import refusal_as_message

MAX_MINUTES = 30
_GUARDED_SECONDS = 12 * 3600
"""For so long, a card that comes too late opens no page either: its owner does not expect one."""
_KEY = "showing"


@dataclass
class Showing:
    figures: list[tuple[int, bool]]
    """Each seat's land, and whether they conceded. Cards are shown in this order."""
    tokens: list[str] = field(default_factory=list)
    opener: str = ""
    """The card from whose own page it was begun."""
    is_sent: bool = False
    began: int = field(default_factory=lambda: int(time.time()))

    @classmethod
    def on(cls, request: HttpRequest) -> "Showing | None":
        showing = cls(**request.session[_KEY]) if _KEY in request.session else None
        return showing if showing and showing.age < _GUARDED_SECONDS else None

    def keep(self, request: HttpRequest) -> None:
        request.session[_KEY] = asdict(self)

    @staticmethod
    def end(request: HttpRequest) -> None:
        request.session.pop(_KEY, None)

    @property
    def age(self) -> float:
        return time.time() - self.began

    @property
    def is_stale(self) -> bool:
        return self.age > MAX_MINUTES * 60

    @property
    def is_complete(self) -> bool:
        return len(self.tokens) == len(self.figures)

    @property
    def cards(self) -> list[ShownCard]:
        shown = zip(self.tokens, self.figures, strict=False)
        return [ShownCard(Child(token), land, conceded) for token, (land, conceded) in shown]

    def show(self, child: Child) -> None:
        pupil = claims.player_behind(child, timezone.localdate())
        if pupil in [card.child.pupil for card in self.cards]:
            raise Refusal(_("This card has been shown already. Each player shows their own."))
        if self.is_complete:
            raise Refusal(_("Every player of this game has shown a card already."))
        self.tokens.append(child.token)


def take_card(request: HttpRequest, child: Child) -> HttpResponse | None:
    """While a game waits for cards, one that is opened goes to the game instead of its own page.

    The answer is a redirect, so the card's address never becomes a page that Back could reach.
    """
    is_printed_address = request.path.rsplit("/", 1)[-1].lower() == child.token
    showing = Showing.on(request) if is_printed_address else None
    if showing is None or child.token == showing.opener:
        return None
    if showing.is_sent and (showing.is_stale or child.token not in showing.tokens):
        return None
    if not showing.is_sent and not showing.is_stale:
        with refusal_as_message(request):
            showing.show(child)
            showing.keep(request)
    return redirect("play:record")

"""A child's own pages. The token on the player card is the only key to them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from vuk_league.league.access import Child
from vuk_league.league.events import overview
from vuk_league.league.parcels.choosing import own_cards
from vuk_league.league.pupils import own_page, records
from vuk_league.league.standings.totals import outside_rank
from vuk_league.results.scoring import Criterion
from vuk_league.web.events import claiming, showing
from vuk_league.web.gamelogs import decks, handing_in, limits
from vuk_league.web.gamelogs.handing_in import Sender
from vuk_league.web.parcels import choosing
from vuk_league.web.portraits import portrait

GAMES_A_PAGE = 30

View = Callable[..., HttpResponseBase]


def child_page(view: View) -> View:
    """A `token` becomes the `Sender`. Revoked, erased and made-up ones all look alike."""

    @wraps(view)
    def guarded(request: HttpRequest, *, token: str, **kwargs: Any) -> HttpResponseBase:
        child = Child(token.lower())
        if taken := showing.take_card(request, child):
            response: HttpResponseBase = taken
        elif pupil := child.pupil:
            response = view(request, sender=Sender(child, pupil), **kwargs)
        else:
            response = render(request, "pupils/no_such_card.html", status=404)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return never_cache(limits.rate_limited(guarded))


@child_page
def own(request: HttpRequest, *, sender: Sender) -> HttpResponse:
    pupil = sender.pupil
    seasons = own_page.seasons_of(pupil)
    context = {
        "sender": sender,
        "pupil": pupil,
        "picture": portrait(pupil.alias),
        "seasons": seasons,
        "own_cards": own_cards(pupil),
    }
    if seasons:
        begun = [it for it in seasons if it.starts_on <= timezone.localdate()] or seasons
        season = next((it for it in seasons if it.slug == request.GET.get("season")), begun[0])
        verdicts = records.distinct_games(pupil, season).prefetch_related("row__logs")
        page = Paginator(verdicts, GAMES_A_PAGE).get_page(request.GET.get("page"))
        progress = own_page.progress(pupil, season)
        context |= {
            "season": season,
            "progress": progress,
            "ties": _ties(progress),
            "page": page,
            "games": records.games(page),
            "outside_rank": outside_rank(progress.player),
            "not_counted": overview.games_on_their_way(pupil, season),
        }
    return render(request, "pupils/own.html", context)


def _ties(progress: own_page.OwnRecord) -> list[str]:
    behind = {
        Criterion.WINS: _("The place above has as many points, but more wins."),
        Criterion.LAND_GAINED: _("The place above has as many points, but gained more land."),
        Criterion.OPPONENTS: _("The place above has as many points, but more different opponents."),
    }
    ahead = {
        Criterion.WINS: _("The place below has as many points, but fewer wins."),
        Criterion.LAND_GAINED: _("The place below has as many points, but gained less land."),
        Criterion.OPPONENTS: _(
            "The place below has as many points, but fewer different opponents."
        ),
    }
    decided_by = progress.place.decided_by if progress.place else None
    told = (behind, progress.behind_on), (ahead, decided_by)
    return [sentences[criterion] for sentences, criterion in told if criterion]


@child_page
def record(request: HttpRequest, *, sender: Sender) -> HttpResponse:
    assert isinstance(sender.actor, Child)
    return claiming.ask_for_figures(request, sender.actor)


@child_page
def choose_card(request: HttpRequest, *, sender: Sender, award: str) -> HttpResponse:
    assert isinstance(sender.actor, Child)
    back = reverse("own:home", args=[sender.actor.token])
    return choosing.choose(request, actor=sender.actor, pupil=sender.pupil, award=award, back=back)


@child_page
def saved_decks(request: HttpRequest, *, sender: Sender) -> HttpResponse:
    return decks.saved_decks(request, sender)


@child_page
def clubmates_cards(request: HttpRequest, *, sender: Sender) -> HttpResponse:
    return decks.clubmates_cards(sender)


@child_page
def submit(request: HttpRequest, *, sender: Sender) -> HttpResponse:
    return handing_in.hand_in(request, sender)


@child_page
def log(request: HttpRequest, *, sender: Sender, log: str) -> HttpResponse:
    return handing_in.show_log(request, sender, get_object_or_404(sender.pupil.logs, public_id=log))

"""What lets a phone install Play, and open it without a connection."""

import json

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from vuk_league.engine.reading import MAX_PLAYERS
from vuk_league.league.models import League
from vuk_league.league.models.league import GAME
from vuk_league.web.gamelogs import board

_UNLINKED = (
    *(f"js/gamelogs-{part}.js" for part in ("counters", "kept-game", "picker", "shelf", "taps")),
    *(f"fonts/SourceSans3-{it}.woff2" for it in ("Regular", "Semibold", "Bold", "Black")),
    *(board.picture_of(seat) for seat in range(MAX_PLAYERS)),
    *("js/gamelogs-sheets.js", "img/chevron.svg", "img/treeline.svg"),
)
"""The files that the pages need and do not name themselves. The worker finds the others."""


@require_GET
def manifest(request: HttpRequest) -> HttpResponse:
    home, league = reverse("play:home"), League.get()
    name = league.name if league.has_own_name else GAME
    fields = {
        "name": _("%(league)s scorekeeper") % {"league": name},
        "short_name": name,
        "lang": board.language(),
        **dict.fromkeys(("id", "start_url", "scope"), home),
        "display": "standalone",
        "theme_color": league.palette.band,
        "background_color": "#fbf7ec",
        "icons": _icons(league),
    }
    return JsonResponse(fields, content_type="application/manifest+json")


def _icons(league: League) -> list[dict[str, str]]:
    if icon := league.icon:  # not maskable, which would cut a logo's corners off
        return [
            {"src": icon.url, "sizes": f"{icon.width}x{icon.height}", "type": icon.content_type}
        ]
    return [
        {
            "src": staticfiles_storage.url(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]


@require_GET
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Served from under /play/, because a worker reaches no higher than its own address."""
    plan = {
        "home": reverse("play:home"),
        "away": reverse("play:offline"),
        "folders": [settings.STATIC_URL, "/colours/", "/pictures/"],
        "files": [staticfiles_storage.url(path) for path in _UNLINKED],
    }
    script = json.dumps(staticfiles_storage.url("js/gamelogs-worker.js"))
    text = f"const PLAN = {json.dumps(plan)};\nimportScripts({script});\n"
    return HttpResponse(text, content_type="text/javascript")


@require_GET
def away(request: HttpRequest) -> HttpResponse:
    """The worker shows this in the place of a page that cannot be reached."""
    return render(request, "gamelogs/offline.html")

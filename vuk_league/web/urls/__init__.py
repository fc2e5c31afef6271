"""The one URL map. A namespace follows the beginning of the address."""

from django.urls import include, path, re_path

from vuk_league.web import branding, pictures
from vuk_league.web.accounts import (
    allauth_pages,
    api_tokens,
    first_organiser,
    profile,
)
from vuk_league.web.booklets import check_in
from vuk_league.web.entry import grid
from vuk_league.web.entry.scans import pictures as scan_pictures
from vuk_league.web.events import claiming
from vuk_league.web.events.tournaments import (
    hosting,
    inviting,
    participants,
    prizes,
    results,
    room,
    rounds,
)
from vuk_league.web.gamelogs import (
    catalogue,
    checking,
    decks,
    guide,
    handing_in,
    offline,
    scorekeeper,
)
from vuk_league.web.help import pages as help_pages
from vuk_league.web.learn import guided
from vuk_league.web.learn import pages as learning
from vuk_league.web.news import opting_out, reading
from vuk_league.web.parcels import (
    prize_cards,
)
from vuk_league.web.printing import jobs
from vuk_league.web.privacy import policy
from vuk_league.web.public import embedding, feeds, leaderboards, profiles
from vuk_league.web.public import events as public_events
from vuk_league.web.public import overview as public_overview
from vuk_league.web.pupils import own_page
from vuk_league.web.schools import choice
from vuk_league.web.upkeep import health

# /tournaments/EVENT/
_tournament = [
    path("", rounds.round_page, name="home"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("rounds/<int:number>/add/", rounds.add_round, name="add_round"),
    path("rounds/<int:number>/change/", rounds.change_round, name="change_round"),
    path("rounds/<int:number>/seats/", rounds.by_hand, name="by_hand"),
    path("rounds/<int:number>/slips.pdf", room.slips, name="slips"),
    path("tables/<id:table>/", results.table_page, name="table"),
    path("players/", participants.players, name="players"),
    path("standings/", room.standings, name="standings"),
    path("certificates.pdf", room.certificates, name="certificates"),
    path("projector/", room.projector, name="projector"),
    path("invitations/", inviting.invitations, name="invitations"),
    path("invitations/top/", inviting.invite_top, name="invite_top"),
    path("invitations/change/", inviting.change_shortlist, name="change_shortlist"),
    path("invitations/answer/", inviting.answer, name="answer"),
    path("prizes/", prizes.prize_page, name="prizes"),
    path("prizes/<id:prize>/", prize_cards.of_prize, name="prize_cards"),
    path("helpers/", hosting.helpers, name="helpers"),
    path("settings/", hosting.settings, name="settings"),
]

# /h/, the helper's link of a tournament
_helper = [
    path("<slug:token>/", results.helper_home, name="home"),
    path("<slug:token>/<id:table>/", results.helper_table, name="table"),
]

# /j/, which is printed on player cards
_own = [
    path("<slug:token>", own_page.own, name="home"),
    path("<slug:token>/record/", own_page.record, name="record"),
    path("<slug:token>/cards/", own_page.clubmates_cards, name="cards"),
    path("<slug:token>/prizes/<id:award>/", own_page.choose_card, name="choose_card"),
    path("<slug:token>/decks/", own_page.saved_decks, name="decks"),
    path("<slug:token>/logs/new/", own_page.submit, name="submit_log"),
    path("<slug:token>/logs/<id:log>/", own_page.log, name="log"),
]

# /play/
_play = [
    path("", scorekeeper.home, name="home"),
    path("tap/", scorekeeper.tap, name="tap"),
    path("decks/", decks.shelf, name="decks"),
    path("decks/tap/", decks.tap, name="deck_tap"),
    path("cards/agreed/", decks.agreed, name="agreed_card"),
    path("app.webmanifest", offline.manifest, name="manifest"),
    path("worker.js", offline.worker, name="worker"),
    path("offline/", offline.away, name="offline"),
    path("record/", claiming.record, name="record"),
    path("check/", checking.check, name="check"),
    path("check/step/", checking.step, name="step"),
]

# /learn/
_learn = [
    path("", learning.home, name="home"),
    path("game/<int:step>/", guided.step, name="step"),
    path("puzzles/<int:puzzle>/", learning.puzzle, name="puzzle"),
    path("<slug:lesson>/", learning.lesson, name="lesson"),
]

# /help/
_help = [
    path("", help_pages.contents, name="contents"),
    path("reference/<slug:manual>/", help_pages.reference, name="reference"),
    path("<slug:manual>/", help_pages.manual, name="manual"),
]

# /logs/
_logs = [
    path("how-to-write/", guide.notation, name="notation"),
    path("rulings/", guide.rulings, name="rulings"),
    path("<id:log>/", handing_in.stored_log, name="log"),
]

# /news/
_news = [
    path("", reading.post_list, name="posts"),
    path("feed.atom", reading.feed, name="feed"),
    path("<id:post>/", reading.post_page, name="post"),
]

# /print/
_print = [
    path("<id:job>/", jobs.progress, name="job"),
    path("<id:job>/download/", jobs.download, name="download"),
]

_public = [
    path("", public_overview.home, name="home"),
    path("robots.txt", public_overview.robots, name="robots"),
    path("scoring/", public_overview.rules, name="rules"),
    path("scoring/<season:season>/", public_overview.rules, name="season_rules"),
    path("seasons/", public_overview.seasons, name="seasons"),
    path("seasons/<season:season>/", public_overview.winners, name="winners"),
    path("leaderboards/", leaderboards.current, name="leaderboards"),
    path("leaderboards/<slug:division>.json", feeds.as_json, name="json"),
    path("leaderboards/<slug:division>.csv", feeds.as_csv, name="csv"),
    path("leaderboards/<season:season>/events/", public_events.event_list, name="events"),
    path("leaderboards/<season:season>/events/<id:event>/", public_events.event, name="event"),
    path("leaderboards/<season:season>/<slug:division>/", leaderboards.table, name="table"),
    path("leaderboards/<season:season>/players/<slug:key>/", profiles.player, name="player"),
    path("leaderboards/<season:season>/schools/<id:school>/", profiles.school, name="school"),
    path("leaderboards/teams/<id:team>/", profiles.team, name="team"),
    path("embed/", embedding.instructions, name="embedding"),
    path("embed/<slug:division>/", embedding.table, name="embed"),
    path("cards/", catalogue.cards, name="cards"),
    path("privacy/", policy.notice, name="privacy"),
]

urlpatterns = [
    path("", include((_public, "public"))),
    path("alone/", include(("vuk_league.web.urls.alone", "alone"))),
    path("clubs/", include(("vuk_league.web.urls.clubs", "club"))),
    path("desk/", include(("vuk_league.web.urls.desk", "desk"))),
    path("h/", include((_helper, "helper"))),
    path("help/", include((_help, "help"))),
    path("j/", include((_own, "own"))),
    path("learn/", include((_learn, "learn"))),
    path("logs/", include((_logs, "logs"))),
    path("news/", include((_news, "news"))),
    path("play/", include((_play, "play"))),
    path("print/", include((_print, "print"))),
    path("tournaments/<id:event>/", include((_tournament, "tournament"))),
    path("account/tokens/", api_tokens.listing, name="api_tokens"),
    path("account/tokens/new/", api_tokens.new, name="new_api_token"),
    path("accounts/", profile.edit, name="profile"),
    # Ahead of allauth's page at this address, which cannot work without mail.
    path("accounts/email/", profile.change_email, name="account_email"),
    path("accounts/email/confirm/", profile.send_confirmation, name="send_confirmation"),
    path("accounts/letters/", opting_out.in_account, name="own_letters_choice"),
    path("accounts/", include(allauth_pages)),
    path("booklets/<int:serial>/opponent/", grid.look_up, name="look_up"),
    re_path(r"^colours/(?P<colour>[0-9a-f]{6})\.css$", branding.stylesheet, name="colours"),
    re_path(r"^f/(?P<token>[0-9a-z]{20})/?$", check_in.scanned_by_phone, name="scanned"),
    path("health/", health.health_report, name="health"),
    path("language/", profile.switch_language, name="language"),
    path("pictures/<id:picture>", pictures.picture, name="picture"),
    path("letters/<slug:token>/", opting_out.by_link, name="letters_choice"),
    path("scans/pages/<id:unread>/", scan_pictures.unread_page, name="unread_page"),
    path("scans/strips/<id:scan>/", scan_pictures.strip, name="strip"),
    path("schools/options/", choice.school_options, name="school_options"),
    path("setup/<str:token>/", first_organiser.create, name="first_organiser"),
]

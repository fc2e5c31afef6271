"""The clubs' pages."""

from django.urls import URLPattern, URLResolver, include, path

from vuk_league.web.alone import answering
from vuk_league.web.booklets import by_post
from vuk_league.web.clubs import details, founding
from vuk_league.web.entry import club as club_results
from vuk_league.web.entry import grid
from vuk_league.web.events import club as club_events
from vuk_league.web.events import days
from vuk_league.web.events.tournaments import (
    hosting,
    visiting,
)
from vuk_league.web.gamelogs import (
    handing_in,
)
from vuk_league.web.gamelogs import lists as log_lists
from vuk_league.web.news import reading
from vuk_league.web.parcels import (
    choosing,
)
from vuk_league.web.printing import ordering
from vuk_league.web.privacy import consent, rights
from vuk_league.web.pupils import overview, record, transfers
from vuk_league.web.registration import (
    class_lists,
    lineup_changes,
    moving_up,
    players,
    teams,
    typed,
)
from vuk_league.web.review import inquiries

# /clubs/CLUB/pupils/PUPIL/
_pupil = [
    path("", record.show, name="pupil"),
    path("new-link/", record.renew_link, name="renew_link"),
    path("transfer/", transfers.offer, name="transfer"),
    path("consent/", consent.of_pupil, name="pupil_consent"),
    path("data/", rights.download, name="pupil_data"),
    path("prizes/<id:award>/", choosing.for_pupil, name="choose_card"),
    path("erase/", rights.erase, name="erase"),
    path("logs/new/", handing_in.submit, name="submit_log"),
    path("<season:season>/take-back/", players.take_back, name="take_back_player"),
    path("<season:season>/resubmit/", players.resubmit, name="resubmit_player"),
    path("<season:season>/withdraw/", players.withdraw, name="withdraw_player"),
    path("<season:season>/reinstate/", players.reinstate, name="reinstate_player"),
]

# /clubs/CLUB/teams/TEAM/
_team = [
    path("", teams.show, name="team"),
    path("substitute/", teams.substitute, name="substitute"),
    path("changes/", lineup_changes.correct, name="lineup_changes"),
    path("take-back/", teams.take_back, name="take_back_team"),
    path("resubmit/", teams.resubmit, name="resubmit_team"),
    path("withdraw/", teams.withdraw, name="withdraw_team"),
    path("reinstate/", teams.reinstate, name="reinstate_team"),
]

# /clubs/CLUB/
_club: list[URLPattern | URLResolver] = [
    path("", overview.show, name="overview"),
    path("register/", class_lists.register, name="register"),
    path("register/team/", typed.team, name="register_team"),
    path("register/individual/", typed.individual, name="register_individual"),
    path("register/reserve/", typed.reserve, name="register_reserve"),
    path("move-up/<season:season>/", moving_up.move_up, name="move_up"),
    path("new-team/<season:season>/", teams.form_from_reserves, name="new_team"),
    path("print/", ordering.for_club, name="print"),
    path("print/by-post/", by_post.ask, name="by_post"),
    path("print/by-post/take-back/", by_post.take_back, name="take_back_by_post"),
    path("events/", club_events.event_list, name="events"),
    path("events/tournament/", hosting.new_for_club, name="new_tournament"),
    path("events/visits/<id:event>/", visiting.visit, name="visit"),
    path("events/table/", club_events.table, name="table"),
    path("events/claims/<id:table>/", club_events.settle_claim, name="claim"),
    path("events/day/", days.day_page, name="day"),
    path("events/day/games/", days.games, name="games"),
    path("events/day/games/<id:table>/", days.game_page, name="game"),
    path("results/", club_results.booklet_list, name="results"),
    path("results/logs/", log_lists.of_club, name="logs"),
    path("results/<int:serial>/", grid.club_grid, name="booklet"),
    path("results/scans/", include("vuk_league.web.urls.scans")),
    path("questions/<id:inquiry>/", inquiries.answer, name="inquiry"),
    path("letters/", reading.club_letters, name="letters"),
    path("consent/", consent.of_club, name="consent"),
    path("consent/forms/", consent.forms, name="consent_forms"),
    path("details/", details.show, name="details"),
    path("details/requests/", answering.requests, name="requests"),
    path("details/requests/<id:asked>/", answering.answer, name="answer_request"),
    path("delete/", details.delete, name="delete"),
    path("new-links/", details.renew_links, name="renew_links"),
    path(
        "invitations/<id:invitation>/revoke/", details.revoke_invitation, name="revoke_invitation"
    ),
    path("managers/<id:user>/remove/", details.remove_manager, name="remove_manager"),
    path("pupils/<id:pupil>/", include(_pupil)),
    path("teams/<id:team>/", include(_team)),
]

# /clubs/
urlpatterns: list[URLPattern | URLResolver] = [
    path("", founding.home, name="home"),
    path("new/", founding.new_club, name="new"),
    path("join/<slug:token>/", details.join, name="join"),
    path("invited/<slug:token>/", visiting.join, name="join_event"),
    path("receive/<slug:token>/", transfers.receive, name="receive_pupil"),
    path("<id:club>/", include(_club)),
]

from django.urls import path

from vuk_league.web.club import details, moving_up, overview, pupils, teams, transfers
from vuk_league.web.intake.new_club import new_club

app_name = "club"
_CLUB = "clubs/<id:club>/"
_PUPIL = f"{_CLUB}pupils/<id:pupil>/"
_PLAYER = f"{_PUPIL}<season:season>/"
_TEAM = f"{_CLUB}teams/<id:team>/"
urlpatterns = [
    path("clubs/", overview.home, name="home"),
    path("clubs/new/", new_club, name="new"),
    path("clubs/join/<slug:token>/", details.join, name="join"),
    path("clubs/receive/<slug:token>/", transfers.receive, name="receive_pupil"),
    path(_CLUB, overview.show, name="overview"),
    path(f"{_CLUB}details/", details.show, name="details"),
    path(f"{_CLUB}delete/", details.delete, name="delete"),
    path(
        f"{_CLUB}invitations/<id:invitation>/revoke/",
        details.revoke_invitation,
        name="revoke_invitation",
    ),
    path(f"{_CLUB}managers/<id:user>/remove/", details.remove_manager, name="remove_manager"),
    path(f"{_CLUB}move-up/<season:season>/", moving_up.move_up, name="move_up"),
    path(f"{_CLUB}new-team/<season:season>/", teams.form_from_reserves, name="new_team"),
    path(_PUPIL, pupils.show, name="pupil"),
    path(f"{_PUPIL}new-link/", pupils.renew_link, name="renew_link"),
    path(f"{_PUPIL}transfer/", transfers.offer, name="transfer"),
    path(f"{_PLAYER}take-back/", pupils.take_back, name="take_back_player"),
    path(f"{_PLAYER}resubmit/", pupils.resubmit, name="resubmit_player"),
    path(f"{_PLAYER}withdraw/", pupils.withdraw, name="withdraw_player"),
    path(f"{_PLAYER}reinstate/", pupils.reinstate, name="reinstate_player"),
    path(_TEAM, teams.show, name="team"),
    path(f"{_TEAM}substitute/", teams.substitute, name="substitute"),
    path(f"{_TEAM}take-back/", teams.take_back, name="take_back_team"),
    path(f"{_TEAM}resubmit/", teams.resubmit, name="resubmit_team"),
    path(f"{_TEAM}withdraw/", teams.withdraw, name="withdraw_team"),
    path(f"{_TEAM}reinstate/", teams.reinstate, name="reinstate_team"),
]

from django.urls import path

from vuk_league.web.public import leaderboards, overview

app_name = "public"
urlpatterns = [
    path("", overview.home, name="home"),
    path("leaderboards/", leaderboards.current, name="leaderboards"),
    path("leaderboards/<season:season>/<slug:division>/", leaderboards.table, name="table"),
]

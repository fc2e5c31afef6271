from django.urls import path

from vuk_league.web.public import embedding, feeds, leaderboards, overview, profiles

app_name = "public"
urlpatterns = [
    path("", overview.home, name="home"),
    path("robots.txt", overview.robots, name="robots"),
    path("scoring/", overview.rules, name="rules"),
    path("scoring/<season:season>/", overview.rules, name="season_rules"),
    path("seasons/", overview.seasons, name="seasons"),
    path("leaderboards/", leaderboards.current, name="leaderboards"),
    path("leaderboards/<slug:division>.json", feeds.as_json, name="json"),
    path("leaderboards/<slug:division>.csv", feeds.as_csv, name="csv"),
    path("leaderboards/<season:season>/<slug:division>/", leaderboards.table, name="table"),
    path("leaderboards/<season:season>/players/<slug:key>/", profiles.player, name="player"),
    path("leaderboards/<season:season>/schools/<id:school>/", profiles.school, name="school"),
    path("leaderboards/teams/<id:team>/", profiles.team, name="team"),
    path("embed/", embedding.instructions, name="embedding"),
    path("embed/<slug:division>/", embedding.table, name="embed"),
]

from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from vuk_league.api import reference
from vuk_league.api.v1 import (
    awards,
    booklets,
    cards,
    clubs,
    events,
    logs,
    printing,
    profiles,
    registration,
    results,
    seasons,
)

v1 = SimpleRouter(use_regex_path=False)
v1.register("seasons", seasons.Seasons, "season")
v1.register("seasons/<season:season>/tables/<slug:division>", seasons.Tables, "table")
v1.register("seasons/<season:season>/teams", profiles.PublicTeams, "public-team")
v1.register("seasons/<season:season>/players", profiles.PublicPlayers, "public-player")
v1.register("seasons/<season:season>/schools", profiles.PublicSchools, "public-school")
v1.register("cards", cards.Cards, "card")
v1.register("log-checks", logs.LogChecks, "log-check")
v1.register("schools", clubs.Schools, "school")
v1.register("clubs", clubs.Clubs, "club")
v1.register("teams", registration.Teams, "team")
v1.register("players", registration.Players, "player")
v1.register("decisions", registration.Decisions, "decision")
v1.register("booklets", booklets.Booklets, "booklet")
v1.register("print-jobs", printing.PrintJobs, "print-job")
v1.register("batches", results.Batches, "batch")
v1.register("events", events.Events, "event")
v1.register("events/<id:event>/rounds", events.Rounds, "round")
v1.register("events/<id:event>/rounds/<int:round>/tables", events.EventTables, "event-table")
v1.register("logs", logs.Logs, "log")
v1.register("awards", awards.Awards, "award")

app_name = "api"
urlpatterns = [
    path("", reference.Entrance.as_view()),
    path("v1/", reference.Entrance.as_view()),
    path("v1/docs/", reference.Page.as_view(), name="docs"),
    path("v1/schema/", reference.Schema.as_view(), name="schema"),
    path("v1/", include(v1.urls)),
    path(
        "v1/booklets/<int:serial>/rows/",
        results.Rows.as_view({"get": "retrieve", "put": "update"}),
        name="rows",
    ),
    re_path("", reference.Nowhere.as_view()),
]

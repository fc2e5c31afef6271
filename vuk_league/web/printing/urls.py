from django.urls import path

from vuk_league.web.printing import jobs, ordering

app_name = "printing"
urlpatterns = [
    path("clubs/<id:club>/print/", ordering.for_club, name="club"),
    path("desk/<season:season>/print/", ordering.for_season, name="season"),
    path("print/<id:job>/", jobs.progress, name="job"),
    path("print/<id:job>/download/", jobs.download, name="download"),
]

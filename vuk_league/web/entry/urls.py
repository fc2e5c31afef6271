from django.urls import path, re_path

from vuk_league.web.entry import batches, booklets, club, grid, spreadsheets

app_name = "entry"
urlpatterns = [
    re_path(r"^f/(?P<token>[0-9a-z]{20})/?$", booklets.scanned_by_phone, name="scanned"),
    path("desk/<season:season>/booklets/", booklets.booklet_list, name="booklets"),
    path("desk/<season:season>/booklets/spreadsheet/", spreadsheets.upload, name="spreadsheet"),
    path("desk/<season:season>/booklets/batches/", batches.batch_list, name="batches"),
    path("desk/<season:season>/booklets/batches/<id:batch>/", batches.batch_page, name="batch"),
    path("desk/booklets/<int:serial>/", grid.desk_grid, name="booklet"),
    path("desk/booklets/<int:serial>/whereabouts/", booklets.move, name="move"),
    path("booklets/<int:serial>/opponent/", grid.look_up, name="look_up"),
    path("clubs/<id:club>/results/", club.booklet_list, name="club"),
    path("clubs/<id:club>/results/<int:serial>/", grid.club_grid, name="club_booklet"),
]

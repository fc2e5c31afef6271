from django.urls import path

from vuk_league.web.review import queue, trail

app_name = "review"
urlpatterns = [
    path("desk/<season:season>/review/", queue.queue_page, name="queue"),
    path("desk/<season:season>/review/settle/", queue.settle, name="settle"),
    path("desk/<season:season>/review/undo/<id:settlement>/", queue.undo, name="undo"),
    path("desk/review/players/<id:player>/", trail.player_page, name="player"),
    path("desk/review/teams/<id:team>/", trail.team_page, name="team"),
    path("desk/review/rows/<id:row>/", trail.row_page, name="row"),
]

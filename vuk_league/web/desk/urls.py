from django.urls import path

from vuk_league.web.desk import fulfilment, seasons, today

app_name = "desk"
_PARCELS = "desk/<season:season>/parcels/"
urlpatterns = [
    path("desk/", today.home, name="home"),
    path("desk/settings/seasons/new/", seasons.new, name="new_season"),
    path(_PARCELS, fulfilment.packing, name="fulfilment"),
    path(f"{_PARCELS}to-post/", fulfilment.posting, name="posting"),
    path(f"{_PARCELS}posted/", fulfilment.posted, name="posted"),
    path(f"{_PARCELS}addresses/", fulfilment.addresses, name="addresses"),
    path(f"{_PARCELS}slips/", fulfilment.slips, name="slips"),
    path(f"{_PARCELS}pack/", fulfilment.pack, name="pack"),
    path(f"{_PARCELS}unpack/", fulfilment.unpack, name="unpack"),
    path(f"{_PARCELS}post-anyway/", fulfilment.post_anyway, name="post_anyway"),
    path(f"{_PARCELS}unpost/", fulfilment.unpost, name="unpost"),
    path(f"{_PARCELS}note/", fulfilment.note, name="note"),
]

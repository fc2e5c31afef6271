from django.urls import path

from vuk_league.web.desk import fulfilment, league, rules, seasons, tables, today

_SEASON = "desk/settings/<season:season>/"
_TABLES = "desk/<season:season>/tables/"
_PARCELS = "desk/<season:season>/parcels/"

app_name = "desk"
urlpatterns = [
    path("desk/", today.home, name="home"),
    path("desk/settings/", league.hub, name="settings"),
    path("desk/settings/details/", league.details, name="details"),
    path("desk/settings/organisers/", league.organiser_list, name="organisers"),
    path(
        "desk/settings/organisers/<id:organiser>/remove/",
        league.remove_organiser,
        name="remove_organiser",
    ),
    path("desk/settings/new-season/", seasons.new, name="new_season"),
    path(_SEASON, seasons.overview, name="season"),
    path(f"{_SEASON}dates/", rules.dates, name="dates"),
    path(f"{_SEASON}scoring/", rules.scoring, name="scoring"),
    path(f"{_SEASON}cards/", rules.award_rules, name="award_rules"),
    path(f"{_SEASON}rulings/", rules.rulings, name="rulings"),
    path(f"{_SEASON}close/", seasons.close, name="close"),
    path(f"{_SEASON}reopen/", seasons.reopen, name="reopen"),
    path(f"{_SEASON}delete/", seasons.discard, name="discard"),
    path(_TABLES, tables.standings, name="tables"),
    path(f"{_TABLES}exports/", tables.export_list, name="exports"),
    path(f"{_TABLES}exports/<slug:subject>.<slug:file_format>", tables.export, name="export"),
    path(_PARCELS, fulfilment.packing, name="fulfilment"),
    path(f"{_PARCELS}to-post/", fulfilment.posting, name="posting"),
    path(f"{_PARCELS}posted/", fulfilment.posted, name="posted"),
    path(f"{_PARCELS}cards/", tables.cards, name="cards"),
    path(f"{_PARCELS}addresses/", fulfilment.addresses, name="addresses"),
    path(f"{_PARCELS}slips/", fulfilment.slips, name="slips"),
    path(f"{_PARCELS}pack/", fulfilment.pack, name="pack"),
    path(f"{_PARCELS}unpack/", fulfilment.unpack, name="unpack"),
    path(f"{_PARCELS}post-anyway/", fulfilment.post_anyway, name="post_anyway"),
    path(f"{_PARCELS}unpost/", fulfilment.unpost, name="unpost"),
    path(f"{_PARCELS}note/", fulfilment.note, name="note"),
]

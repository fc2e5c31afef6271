from django.urls import path

from vuk_league.web.play import catalogue, checking, handing_in, own_page, scorekeeper

app_name = "play"
urlpatterns = [
    path("play/", scorekeeper.home, name="home"),
    path("play/tap/", scorekeeper.tap, name="tap"),
    path("play/check/", checking.check, name="check"),
    path("play/check/step/", checking.step, name="step"),
    path("cards/", catalogue.cards, name="cards"),
    path("j/<slug:token>", own_page.own, name="own"),
    path("j/<slug:token>/logs/new/", own_page.submit, name="own_submit"),
    path("j/<slug:token>/logs/<id:log>/", own_page.log, name="own_log"),
    path("clubs/<id:club>/pupils/<id:pupil>/logs/new/", handing_in.submit, name="submit"),
    path("logs/<id:log>/", handing_in.stored_log, name="log"),
    path("desk/settings/cards/", catalogue.catalogue, name="catalogue"),
    path("desk/settings/cards/edit/", catalogue.edit, name="edit_card"),
    path("desk/settings/cards/remove/", catalogue.remove, name="remove_card"),
    path("desk/settings/cards/import/", catalogue.import_sheet, name="import_cards"),
    path("desk/settings/cards/export/", catalogue.export, name="export_cards"),
    path("desk/settings/cards/declared/", catalogue.declared, name="declared"),
]

from django.urls import path

from vuk_league.web.privacy import consent, policy, rights

app_name = "privacy"
_PUPIL = "clubs/<id:club>/pupils/<id:pupil>/"
urlpatterns = [
    path("privacy/", policy.notice, name="notice"),
    path("desk/settings/privacy/", policy.settings, name="settings"),
    path("clubs/<id:club>/consent/", consent.of_club, name="club"),
    path("clubs/<id:club>/consent/forms/", consent.forms, name="forms"),
    path(f"{_PUPIL}consent/", consent.of_pupil, name="consent"),
    path(f"{_PUPIL}data/", rights.download, name="export"),
    path(f"{_PUPIL}erase/", rights.erase, name="erase"),
]

from django.urls import include, path

urlpatterns = [
    path("api/", include("vuk_league.api.urls")),
    path("", include("vuk_league.web.urls")),
]

handler400 = "vuk_league.web.uploads.bad_request"
handler500 = "vuk_league.web.branding.server_error"

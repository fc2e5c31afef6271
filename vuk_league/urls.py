from django.urls import include, path

urlpatterns = [
    path("", include("vuk_league.web.accounts.urls")),
    path("", include("vuk_league.web.club.urls")),
    path("", include("vuk_league.web.desk.urls")),
    path("", include("vuk_league.web.entry.urls")),
    path("", include("vuk_league.web.guide")),
    path("", include("vuk_league.web.intake.urls")),
    path("", include("vuk_league.web.operations")),
    path("", include("vuk_league.web.play.urls")),
    path("", include("vuk_league.web.printing.urls")),
    path("", include("vuk_league.web.privacy.urls")),
    path("", include("vuk_league.web.public.urls")),
    path("", include("vuk_league.web.review.urls")),
    path("", include("vuk_league.web.tokens")),
    path("api/", include("vuk_league.api.urls")),
]

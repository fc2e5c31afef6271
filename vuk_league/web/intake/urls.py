from django.urls import path

from vuk_league.web.intake import school_choice

app_name = "intake"
urlpatterns = [
    path("schools/options/", school_choice.school_options, name="school_options"),
]

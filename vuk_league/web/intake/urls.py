from django.urls import path

from vuk_league.web.intake import approvals, register, school_choice, typed

app_name = "intake"
urlpatterns = [
    path("schools/options/", school_choice.school_options, name="school_options"),
    path("clubs/<id:club>/register/", register.register, name="register"),
    *(
        path(f"clubs/<id:club>/register/{way}/", typed.register_typed, {"way": way}, name=way)
        for way in ("team", "individual", "reserve")
    ),
    path("desk/<season:season>/registrations/", approvals.approvals, name="approvals"),
]

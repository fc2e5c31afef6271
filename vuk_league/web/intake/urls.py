from django.urls import path

from vuk_league.web.intake import (
    approvals,
    directory,
    from_email,
    merging,
    register,
    school_choice,
    schools,
    typed,
)

app_name = "intake"
urlpatterns = [
    path("schools/options/", school_choice.school_options, name="school_options"),
    path("clubs/<id:club>/register/", register.register, name="register"),
    path("clubs/<id:club>/register/team/", typed.team, name="team"),
    path("clubs/<id:club>/register/individual/", typed.individual, name="individual"),
    path("clubs/<id:club>/register/reserve/", typed.reserve, name="reserve"),
    path("desk/<season:season>/registrations/", approvals.approvals, name="approvals"),
    path("desk/clubs/", directory.clubs, name="clubs"),
    path("desk/clubs/from-email/", from_email.from_email, name="from_email"),
    path("desk/clubs/duplicates/", merging.duplicates, name="duplicates"),
    path("desk/clubs/pupils/merge/", merging.merge_pupils, name="merge_pupils"),
    path("desk/clubs/schools/merge/", merging.merge_schools, name="merge_schools"),
    path("desk/clubs/schools/load/", schools.school_register, name="school_register"),
    path("desk/clubs/schools/<id:school>/", schools.school, name="school"),
]

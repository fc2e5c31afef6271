"""The pages of those who enter alone."""

from django.urls import URLPattern, URLResolver, include, path

from vuk_league.web.alone import entering, finding
from vuk_league.web.alone import home as alone_home
from vuk_league.web.alone import privacy as alone_privacy

# /alone/players/PUPIL/
_alone_pupil = [
    path("again/", entering.again, name="again"),
    path("consent/", alone_privacy.change_consent, name="consent"),
    path("new-link/", alone_privacy.renew_link, name="renew_link"),
    path("hand-over/", alone_privacy.hand_over, name="hand_over"),
    path("erase/", alone_privacy.erase, name="erase"),
    path("<season:season>/correct/", entering.correct, name="correct"),
    path("<season:season>/entry/", alone_home.change_entry, name="entry"),
    path("<season:season>/booklet/", alone_home.print_booklet, name="booklet"),
    path("<season:season>/results/", alone_home.send_results, name="results"),
]

# /alone/
urlpatterns: list[URLPattern | URLResolver] = [
    path("", alone_home.show, name="home"),
    path("start/", entering.start, name="start"),
    path("enter/", entering.enter, name="enter"),
    path("go-on/<slug:token>/", entering.go_on, name="go_on"),
    path("guardian/<slug:token>/", alone_privacy.guardian, name="guardian"),
    path("close-account/", alone_privacy.close_account, name="close_account"),
    path("clubs/", finding.clubs, name="clubs"),
    path("clubs/<id:club>/", finding.ask, name="ask"),
    path("requests/<id:asked>/withdraw/", alone_home.withdraw_request, name="withdraw_request"),
    path("players/<id:pupil>/", include(_alone_pupil)),
]

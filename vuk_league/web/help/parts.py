"""Which part of the manuals tells of which page."""

import re

from django.urls import reverse

PARTS = {
    "/accounts/": "teachers#your-account",
    "/account/tokens/": "reference/api",
    "/alone/": "alone#2-follow-the-steps-on-your-page",
    "/alone/clubs/": "alone#find-a-club",
    "/alone/enter/": "alone#1-answer-three-questions",
    "/alone/go-on/": "alone#1-answer-three-questions",
    "/alone/players/": "alone#when-something-is-wrong",
    "/clubs/": "teachers#1-start-your-club",
    "/clubs/*/": "teachers",
    "/clubs/*/consent/": "teachers#4-ask-the-guardians",
    "/clubs/*/details/": "teachers#when-something-changes",
    "/clubs/*/details/requests/": "teachers#newcomers-and-visitors",
    "/clubs/*/events/": "events",
    "/clubs/*/events/day/": "events#a-club-day",
    "/clubs/*/events/tournament/": "tournaments#the-first-round",
    "/clubs/*/events/visits/": "finals#come-as-a-guest",
    "/clubs/*/letters/": "teachers#letters-from-the-organiser",
    "/clubs/*/move-up/": "teachers#next-year",
    "/clubs/*/new-team/": "teachers#when-something-changes",
    "/clubs/*/print/": "teachers#3-print-the-booklets",
    "/clubs/*/print/by-post/": "teachers#or-ask-for-them-by-post",
    "/clubs/*/pupils/": "teachers#when-something-changes",
    "/clubs/*/pupils/*/logs/": "logs#hand-a-log-in",
    "/clubs/*/questions/": "teachers#when-something-changes",
    "/clubs/*/pupils/*/prizes/": "prize-cards#which-card-a-child-gets",
    "/clubs/*/register/": "teachers#2-register-the-pupils",
    "/clubs/*/results/": "results#for-teachers",
    "/clubs/*/results/logs/": "logs#hand-a-log-in",
    "/clubs/*/results/scans/": "scans#for-teachers",
    "/clubs/*/teams/": "teachers#when-something-changes",
    "/clubs/invited/": "finals#come-as-a-guest",
    "/clubs/join/": "teachers#when-something-changes",
    "/clubs/receive/": "teachers#when-something-changes",
    "/desk/": "season",
    "/desk/*/booklets/": "results#check-booklets-in",
    "/desk/*/booklets/batches/": "results#accept-a-clubs-batch",
    "/desk/*/booklets/out/": "news#remind-clubs-of-their-booklets",
    "/desk/*/booklets/recorded/": "events#for-organisers-when-clubs-games-count",
    "/desk/*/booklets/spreadsheet/": "results#import-a-spreadsheet",
    "/desk/*/parcels/": "season#pack-and-post-cards",
    "/desk/*/parcels/booklets/": "season#post-booklets",
    "/desk/*/parcels/by-hand/": "prize-cards#give-a-card-by-hand",
    "/desk/*/parcels/stock/": "prize-cards#keep-stock",
    "/desk/*/print/": "teachers#3-print-the-booklets",
    "/desk/*/registrations/": "registrations#approve-or-refuse",
    "/desk/*/review/": "results#review",
    "/desk/*/review/logs/": "logs#hand-a-log-in",
    "/desk/*/review/players/": "sanctions",
    "/desk/*/review/questions/": "sanctions#ask-the-teacher",
    "/desk/*/review/teams/": "sanctions",
    "/desk/*/tables/": "scoring#teams-and-ranks",
    "/desk/*/tables/exports/": "season#export",
    "/desk/*/tables/report/": "season#report-on-a-season",
    "/desk/*/tables/tournaments/": "tournaments",
    "/desk/booklets/": "results#type-a-booklet",
    "/desk/booklets/scans/": "scans#scan-a-stack",
    "/desk/booklets/scans/rows/": "scans#check-the-unsure-rows",
    "/desk/booklets/scans/sure/": "scans#accept-the-sure-rows",
    "/desk/clubs/": "registrations#find-a-club-a-pupil-or-a-school",
    "/desk/clubs/duplicates/": "registrations#merge-duplicates",
    "/desk/clubs/from-email/": "registrations#a-registration-by-e-mail",
    "/desk/clubs/letters/": "news#send-a-letter",
    "/desk/clubs/news/": "news#publish-a-post",
    "/desk/clubs/pupils/merge/": "registrations#merge-duplicates",
    "/desk/clubs/schools/counties/": "registrations#missing-counties-and-team-names",
    "/desk/clubs/schools/load/": "registrations#load-the-list-of-schools",
    "/desk/clubs/schools/merge/": "registrations#merge-duplicates",
    "/desk/clubs/team-names/": "registrations#missing-counties-and-team-names",
    "/desk/reset-links/": "teachers#your-account",
    "/desk/review/": "results#trace-a-figure",
    "/desk/settings/": "season#open-a-season",
    "/desk/settings/*/": "season#change-the-rules",
    "/desk/settings/*/cards/*/": "prize-cards#offer-cards",
    "/desk/settings/*/close/": "season#close-a-season",
    "/desk/settings/*/recorded/": "events#for-organisers-when-clubs-games-count",
    "/desk/settings/*/reopen/": "season#close-a-season",
    "/desk/settings/backup/": "reference/hosting#backups",
    "/desk/settings/cards/": "logs#keep-the-card-catalogue",
    "/desk/settings/look/": "branding",
    "/desk/settings/organisers/": "staff",
    "/desk/settings/privacy/": "reference/privacy",
    "/f/": "results#check-booklets-in",
    "/logs/*/": "logs#hand-a-log-in",
    "/print/": "teachers#3-print-the-booklets",
    "/tournaments/*/": "tournaments#during-a-round",
    "/tournaments/*/invitations/": "finals#invite-other-clubs",
    "/tournaments/*/invitations/top/": "finals#invite-the-best-to-a-final",
    "/tournaments/*/players/": "tournaments#when-something-changes",
    "/tournaments/*/prizes/": "finals#prizes",
    "/tournaments/*/prizes/*/": "prize-cards#offer-cards",
    "/tournaments/*/standings/": "tournaments#the-standings",
}
"""By how the page's route begins, with `*` for an argument. The longest beginning wins.

The anchors are the English manuals', which the Hungarian ones answer to as well.
"""


def beginning_of(route: str) -> str | None:
    """The key in `PARTS` for a route as the URL map spells it: `clubs/<id:club>/print/`."""
    shape = "/" + re.sub("<[^>]+>", "*", route.removeprefix("^"))
    return max(filter(shape.startswith, PARTS), key=len, default=None)


def address_of(part: str) -> str:
    page, mark, anchor = part.partition("#")
    return f"{reverse('help:contents')}{page}/{mark}{anchor}"

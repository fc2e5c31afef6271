"""Every page, by the beginning of its address. A route's namespace is named for that beginning."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from vuk_league.web import backup, branding, exports, pictures, report
from vuk_league.web.accounts import (
    allauth_pages,
    api_tokens,
    first_organiser,
    organisers,
    profile,
    reset_links,
    staff,
)
from vuk_league.web.alone import answering, entering, finding
from vuk_league.web.alone import home as alone_home
from vuk_league.web.alone import privacy as alone_privacy
from vuk_league.web.booklets import by_post, check_in
from vuk_league.web.clubs import details, directory, founding
from vuk_league.web.desk import settings, today
from vuk_league.web.entry import batches, grid, results_import
from vuk_league.web.entry import club as club_results
from vuk_league.web.entry.scans import pictures as scan_pictures
from vuk_league.web.entry.scans import queue as scan_queue
from vuk_league.web.entry.scans import uploads
from vuk_league.web.events import acceptance, claiming, days
from vuk_league.web.events import club as club_events
from vuk_league.web.events.tournaments import (
    hosting,
    inviting,
    participants,
    prizes,
    results,
    room,
    rounds,
    visiting,
)
from vuk_league.web.gamelogs import (
    catalogue,
    checking,
    decks,
    declared,
    guide,
    handing_in,
    offline,
    scorekeeper,
)
from vuk_league.web.gamelogs import lists as log_lists
from vuk_league.web.help import pages as help_pages
from vuk_league.web.learn import guided
from vuk_league.web.learn import pages as learning
from vuk_league.web.news import letters, opting_out, reading, reminding
from vuk_league.web.news import posts as desk_posts
from vuk_league.web.parcels import booklets as booklet_parcels
from vuk_league.web.parcels import (
    cards,
    choosing,
    gifts,
    losses,
    packing,
    posting,
    prize_cards,
    stock,
)
from vuk_league.web.printing import jobs, ordering
from vuk_league.web.privacy import consent, policy, rights
from vuk_league.web.public import embedding, feeds, leaderboards, profiles
from vuk_league.web.public import events as public_events
from vuk_league.web.public import overview as public_overview
from vuk_league.web.pupils import merging, overview, own_page, record, transfers
from vuk_league.web.registration import (
    approvals,
    class_lists,
    from_email,
    lineup_changes,
    moving_up,
    players,
    team_names,
    teams,
    typed,
)
from vuk_league.web.review import inquiries, queue, sanctions, suspects, trail
from vuk_league.web.schools import choice, counties
from vuk_league.web.schools import editing as school_editing
from vuk_league.web.seasons import closing, editing, opening
from vuk_league.web.standings import tables
from vuk_league.web.upkeep import health, mail

Routes = list[URLPattern | URLResolver]

# /clubs/CLUB/pupils/PUPIL/
_pupil = [
    path("", record.show, name="pupil"),
    path("new-link/", record.renew_link, name="renew_link"),
    path("transfer/", transfers.offer, name="transfer"),
    path("consent/", consent.of_pupil, name="pupil_consent"),
    path("data/", rights.download, name="pupil_data"),
    path("prizes/<id:award>/", choosing.for_pupil, name="choose_card"),
    path("erase/", rights.erase, name="erase"),
    path("logs/new/", handing_in.submit, name="submit_log"),
    path("<season:season>/take-back/", players.take_back, name="take_back_player"),
    path("<season:season>/resubmit/", players.resubmit, name="resubmit_player"),
    path("<season:season>/withdraw/", players.withdraw, name="withdraw_player"),
    path("<season:season>/reinstate/", players.reinstate, name="reinstate_player"),
]

# /clubs/CLUB/teams/TEAM/
_team = [
    path("", teams.show, name="team"),
    path("substitute/", teams.substitute, name="substitute"),
    path("changes/", lineup_changes.correct, name="lineup_changes"),
    path("take-back/", teams.take_back, name="take_back_team"),
    path("resubmit/", teams.resubmit, name="resubmit_team"),
    path("withdraw/", teams.withdraw, name="withdraw_team"),
    path("reinstate/", teams.reinstate, name="reinstate_team"),
]

# /clubs/CLUB/results/scans/ and /desk/booklets/scans/
_scans = [
    path("", uploads.home, name="scans"),
    path("uploads/", uploads.send, name="send_scans"),
    path("uploads/<id:upload>/", uploads.upload_page, name="upload"),
    path("finish/", uploads.finish, name="finish_scanned"),
    path("put-aside/", uploads.put_aside, name="put_aside"),
    path("rows/", scan_queue.next_row, name="scanned_rows"),
    path("rows/<id:scan>/", scan_queue.row_page, name="scanned_row"),
    path("rows/<id:scan>/undo/", scan_queue.undo, name="undo_scanned_row"),
    path("sure/", scan_queue.sure_rows, name="sure_rows"),
]

# /clubs/CLUB/
_club: Routes = [
    path("", overview.show, name="overview"),
    path("register/", class_lists.register, name="register"),
    path("register/team/", typed.team, name="register_team"),
    path("register/individual/", typed.individual, name="register_individual"),
    path("register/reserve/", typed.reserve, name="register_reserve"),
    path("move-up/<season:season>/", moving_up.move_up, name="move_up"),
    path("new-team/<season:season>/", teams.form_from_reserves, name="new_team"),
    path("print/", ordering.for_club, name="print"),
    path("print/by-post/", by_post.ask, name="by_post"),
    path("print/by-post/take-back/", by_post.take_back, name="take_back_by_post"),
    path("events/", club_events.event_list, name="events"),
    path("events/tournament/", hosting.new_for_club, name="new_tournament"),
    path("events/visits/<id:event>/", visiting.visit, name="visit"),
    path("events/table/", club_events.table, name="table"),
    path("events/claims/<id:table>/", club_events.settle_claim, name="claim"),
    path("events/day/", days.day_page, name="day"),
    path("events/day/games/", days.games, name="games"),
    path("events/day/games/<id:table>/", days.game_page, name="game"),
    path("results/", club_results.booklet_list, name="results"),
    path("results/logs/", log_lists.of_club, name="logs"),
    path("results/<int:serial>/", grid.club_grid, name="booklet"),
    path("results/scans/", include(_scans)),
    path("questions/<id:inquiry>/", inquiries.answer, name="inquiry"),
    path("letters/", reading.club_letters, name="letters"),
    path("consent/", consent.of_club, name="consent"),
    path("consent/forms/", consent.forms, name="consent_forms"),
    path("details/", details.show, name="details"),
    path("details/requests/", answering.requests, name="requests"),
    path("details/requests/<id:asked>/", answering.answer, name="answer_request"),
    path("delete/", details.delete, name="delete"),
    path("new-links/", details.renew_links, name="renew_links"),
    path(
        "invitations/<id:invitation>/revoke/", details.revoke_invitation, name="revoke_invitation"
    ),
    path("managers/<id:user>/remove/", details.remove_manager, name="remove_manager"),
    path("pupils/<id:pupil>/", include(_pupil)),
    path("teams/<id:team>/", include(_team)),
]

# /clubs/
_clubs: Routes = [
    path("", founding.home, name="home"),
    path("new/", founding.new_club, name="new"),
    path("join/<slug:token>/", details.join, name="join"),
    path("invited/<slug:token>/", visiting.join, name="join_event"),
    path("receive/<slug:token>/", transfers.receive, name="receive_pupil"),
    path("<id:club>/", include(_club)),
]

# /desk/SEASON/parcels/booklets/
_booklet_parcels = [
    path("", booklet_parcels.listing, name="booklet_parcels"),
    path("pack/", booklet_parcels.pack, name="pack_booklets"),
    path("print/", booklet_parcels.print_again, name="print_booklets_again"),
    path("slips/", booklet_parcels.slips, name="booklet_slips"),
    path("repack/", booklet_parcels.repack, name="repack_booklets"),
    path("unpack/", booklet_parcels.unpack, name="unpack_booklets"),
    path("post/", booklet_parcels.post, name="post_booklets"),
    path("unpost/", booklet_parcels.unpost, name="unpost_booklets"),
    path("tracking/", booklet_parcels.retrack, name="retrack_booklets"),
    path("decline/", booklet_parcels.decline, name="decline_booklets"),
]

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
_alone: Routes = [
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

# /desk/SEASON/
_desk_season: Routes = [
    path("registrations/", approvals.approvals, name="approvals"),
    path("print/", ordering.for_season, name="print"),
    path("booklets/", check_in.booklet_list, name="booklets"),
    path("booklets/out/", reminding.late_booklets, name="late_booklets"),
    path("booklets/spreadsheet/", results_import.upload, name="spreadsheet"),
    path("booklets/batches/", batches.batch_list, name="batches"),
    path("booklets/batches/<id:batch>/", batches.batch_page, name="batch"),
    path("booklets/recorded/", acceptance.waiting, name="recorded"),
    path("booklets/recorded/<id:club>/", acceptance.of_club, name="recorded_by"),
    path("review/", queue.queue_page, name="review"),
    path("review/logs/", log_lists.of_season, name="logs"),
    path("review/cleared/", suspects.cleared_page, name="cleared"),
    path("review/settle/", queue.settle, name="settle"),
    path("review/undo/<id:resolution>/", queue.undo, name="undo"),
    path("review/players/<id:player>/void/", sanctions.void_rows, name="void_rows"),
    path("review/players/<id:player>/void/undo/", sanctions.undo_voiding, name="undo_voiding"),
    path("review/players/<id:player>/ask/", inquiries.ask, name="ask_teacher"),
    path("review/players/<id:player>/disqualify/", sanctions.disqualify, name="disqualify"),
    path("review/players/<id:player>/lift/", sanctions.lift, name="lift"),
    path("review/teams/<id:team>/void/", sanctions.void_rows, name="void_team_rows"),
    path("review/teams/<id:team>/void/undo/", sanctions.undo_voiding, name="undo_team_voiding"),
    path("review/teams/<id:team>/ask/", inquiries.ask, name="ask_about_team"),
    path("review/teams/<id:team>/disqualify/", sanctions.disqualify, name="disqualify_team"),
    path("review/teams/<id:team>/lift/", sanctions.lift, name="lift_team"),
    path("review/questions/", inquiries.inquiry_list, name="inquiries"),
    path("review/questions/<id:inquiry>/close/", inquiries.close, name="close_inquiry"),
    path("tables/", tables.standings, name="tables"),
    path("tables/tournaments/", hosting.of_organiser, name="tournaments"),
    path("tables/tournaments/new/", hosting.new_for_organiser, name="new_tournament"),
    path("tables/report/", report.page, name="report"),
    path("tables/report.pdf", report.as_pdf, name="report_pdf"),
    path("tables/exports/", exports.export_list, name="exports"),
    path("tables/exports/<slug:subject>.<slug:file_format>", exports.export, name="export"),
    path("parcels/", packing.packing, name="packing"),
    path("parcels/to-post/", posting.posting, name="posting"),
    path("parcels/posted/", posting.posted, name="posted"),
    path("parcels/cards/", cards.cards, name="cards"),
    path("parcels/booklets/", include(_booklet_parcels)),
    path("parcels/addresses/", packing.addresses, name="addresses"),
    path("parcels/addresses/give/", packing.fill_in_address, name="give_address"),
    path("parcels/slips/", packing.slips, name="slips"),
    path("parcels/pack/", packing.pack, name="pack"),
    path("parcels/unpack/", packing.unpack, name="unpack"),
    path("parcels/set-aside/", packing.set_aside, name="set_aside"),
    path("parcels/post-anyway/", posting.post_anyway, name="post_anyway"),
    path("parcels/unpost/", posting.unpost, name="unpost"),
    path("parcels/note/", posting.note, name="note"),
    path("parcels/flag/", posting.flag, name="flag"),
    path("parcels/readdress/", packing.readdress, name="readdress"),
    path("parcels/tracking/", posting.retrack, name="retrack"),
    path("parcels/send-again/", losses.send_again, name="send_again"),
    path("parcels/recover/", losses.recover, name="recover_parcel"),
    path("parcels/by-hand/", gifts.gift_list, name="gifts"),
    path("parcels/by-hand/<id:player>/", gifts.give, name="give_card"),
    path("parcels/by-hand/<id:award>/take-back/", gifts.take_back, name="take_gift_back"),
    path("parcels/stock/", stock.overview, name="stock"),
    path("parcels/stock/new/", prize_cards.edit, name="new_prize_card"),
    path("parcels/stock/<id:card>/", stock.ledger, name="prize_card"),
    path("parcels/stock/<id:card>/edit/", prize_cards.edit, name="edit_prize_card"),
    path("parcels/stock/<id:card>/remove/", prize_cards.remove, name="remove_prize_card"),
]

# /desk/settings/
_desk_settings = [
    path("", settings.hub, name="settings"),
    path("details/", organisers.details, name="details"),
    path("look/", branding.edit, name="branding"),
    path("organisers/", staff.member_list, name="organisers"),
    path("organisers/<id:organiser>/remove/", staff.remove, name="remove_organiser"),
    path("organisers/<id:organiser>/job/", staff.change, name="change_duty"),
    path("privacy/", policy.settings, name="privacy"),
    path("mail/", mail.trial, name="mail"),
    path("backup/", backup.backup, name="backup"),
    path("cards/", catalogue.catalogue, name="catalogue"),
    path("cards/edit/", catalogue.edit, name="edit_card"),
    path("cards/remove/", catalogue.remove, name="remove_card"),
    path("cards/import/", catalogue.import_sheet, name="import_cards"),
    path("cards/export/", catalogue.export, name="export_cards"),
    path("cards/declared/", declared.declared, name="declared"),
    path("new-season/", opening.new, name="new_season"),
    path("<season:season>/", opening.overview, name="season"),
    path("<season:season>/dates/", editing.dates, name="dates"),
    path("<season:season>/scoring/", editing.scoring, name="scoring"),
    path("<season:season>/age-groups/", editing.age_groups, name="age_groups"),
    path("<season:season>/recorded/", editing.counting, name="counting"),
    path("<season:season>/cards/", editing.award_rules, name="award_rules"),
    path("<season:season>/by-post/", by_post.offer, name="offer_by_post"),
    path("<season:season>/cards/<slug:rule>/", prize_cards.of_rule, name="rule_cards"),
    path("<season:season>/rulings/", editing.rulings, name="rulings"),
    path("<season:season>/close/", closing.close, name="close"),
    path("<season:season>/reopen/", closing.reopen, name="reopen"),
    path("<season:season>/delete/", opening.discard, name="discard"),
]

# /desk/clubs/
_desk_news = [
    path("news/", desk_posts.post_list, name="posts"),
    path("news/new/", desk_posts.new, name="new_post"),
    path("news/<id:post>/", desk_posts.edit, name="post"),
    path("news/<id:post>/withdraw/", desk_posts.withdraw, name="withdraw_post"),
    path("news/<id:post>/delete/", desk_posts.delete, name="delete_post"),
    path("letters/", letters.letter_list, name="letters"),
    path("letters/new/", letters.new, name="new_letter"),
    path("letters/<id:letter>/", letters.show, name="letter"),
    path("letters/<id:letter>/edit/", letters.edit, name="edit_letter"),
    path("letters/<id:letter>/act/", letters.act, name="act_on_letter"),
]

# /desk/
_desk: Routes = [
    path("", today.home, name="home"),
    path("booklets/<int:serial>/", grid.desk_grid, name="booklet"),
    path("booklets/<int:serial>/whereabouts/", check_in.move, name="whereabouts"),
    path("booklets/scans/", include(_scans)),
    path("review/players/<id:player>/", trail.player_page, name="player_rows"),
    path("review/teams/<id:team>/", trail.team_page, name="team_rows"),
    path("review/rows/<id:row>/", trail.row_page, name="row"),
    path("clubs/", directory.clubs, name="clubs"),
    path("clubs/from-email/", from_email.from_email, name="from_email"),
    path("clubs/duplicates/", merging.duplicates, name="duplicates"),
    path("clubs/pupils/merge/", merging.merge_pupils, name="merge_pupils"),
    path("clubs/team-names/", team_names.to_rename, name="team_names"),
    path("clubs/schools/counties/", counties.missing, name="counties"),
    path("clubs/schools/merge/", merging.merge_schools, name="merge_schools"),
    path("clubs/schools/load/", school_editing.school_register, name="school_register"),
    path("clubs/schools/<id:school>/", school_editing.school, name="school"),
    path("clubs/", include(_desk_news)),
    path("reset-links/", reset_links.create, name="reset_links"),
    path("settings/", include(_desk_settings)),
    path("<season:season>/", include(_desk_season)),
]

# /tournaments/EVENT/
_tournament = [
    path("", rounds.round_page, name="home"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("rounds/<int:number>/add/", rounds.add_round, name="add_round"),
    path("rounds/<int:number>/change/", rounds.change_round, name="change_round"),
    path("rounds/<int:number>/seats/", rounds.by_hand, name="by_hand"),
    path("rounds/<int:number>/slips.pdf", room.slips, name="slips"),
    path("tables/<id:table>/", results.table_page, name="table"),
    path("players/", participants.players, name="players"),
    path("standings/", room.standings, name="standings"),
    path("certificates.pdf", room.certificates, name="certificates"),
    path("projector/", room.projector, name="projector"),
    path("invitations/", inviting.invitations, name="invitations"),
    path("invitations/top/", inviting.invite_top, name="invite_top"),
    path("invitations/change/", inviting.change_shortlist, name="change_shortlist"),
    path("invitations/answer/", inviting.answer, name="answer"),
    path("prizes/", prizes.prize_page, name="prizes"),
    path("prizes/<id:prize>/", prize_cards.of_prize, name="prize_cards"),
    path("helpers/", hosting.helpers, name="helpers"),
    path("settings/", hosting.settings, name="settings"),
]

# /h/, the helper's link of a tournament
_helper = [
    path("<slug:token>/", results.helper_home, name="home"),
    path("<slug:token>/<id:table>/", results.helper_table, name="table"),
]

# /j/, which is printed on player cards
_own = [
    path("<slug:token>", own_page.own, name="home"),
    path("<slug:token>/record/", own_page.record, name="record"),
    path("<slug:token>/cards/", own_page.clubmates_cards, name="cards"),
    path("<slug:token>/prizes/<id:award>/", own_page.choose_card, name="choose_card"),
    path("<slug:token>/decks/", own_page.saved_decks, name="decks"),
    path("<slug:token>/logs/new/", own_page.submit, name="submit_log"),
    path("<slug:token>/logs/<id:log>/", own_page.log, name="log"),
]

# /play/
_play = [
    path("", scorekeeper.home, name="home"),
    path("tap/", scorekeeper.tap, name="tap"),
    path("decks/", decks.shelf, name="decks"),
    path("decks/tap/", decks.tap, name="deck_tap"),
    path("cards/agreed/", decks.agreed, name="agreed_card"),
    path("app.webmanifest", offline.manifest, name="manifest"),
    path("worker.js", offline.worker, name="worker"),
    path("offline/", offline.away, name="offline"),
    path("record/", claiming.record, name="record"),
    path("check/", checking.check, name="check"),
    path("check/step/", checking.step, name="step"),
]

# /learn/
_learn = [
    path("", learning.home, name="home"),
    path("game/<int:step>/", guided.step, name="step"),
    path("puzzles/<int:puzzle>/", learning.puzzle, name="puzzle"),
    path("<slug:lesson>/", learning.lesson, name="lesson"),
]

# /help/
_help = [
    path("", help_pages.contents, name="contents"),
    path("reference/<slug:manual>/", help_pages.reference, name="reference"),
    path("<slug:manual>/", help_pages.manual, name="manual"),
]

# /logs/
_logs = [
    path("how-to-write/", guide.notation, name="notation"),
    path("rulings/", guide.rulings, name="rulings"),
    path("<id:log>/", handing_in.stored_log, name="log"),
]

# /news/
_news = [
    path("", reading.post_list, name="posts"),
    path("feed.atom", reading.feed, name="feed"),
    path("<id:post>/", reading.post_page, name="post"),
]

# /print/
_print = [
    path("<id:job>/", jobs.progress, name="job"),
    path("<id:job>/download/", jobs.download, name="download"),
]

_public = [
    path("", public_overview.home, name="home"),
    path("robots.txt", public_overview.robots, name="robots"),
    path("scoring/", public_overview.rules, name="rules"),
    path("scoring/<season:season>/", public_overview.rules, name="season_rules"),
    path("seasons/", public_overview.seasons, name="seasons"),
    path("seasons/<season:season>/", public_overview.winners, name="winners"),
    path("leaderboards/", leaderboards.current, name="leaderboards"),
    path("leaderboards/<slug:division>.json", feeds.as_json, name="json"),
    path("leaderboards/<slug:division>.csv", feeds.as_csv, name="csv"),
    path("leaderboards/<season:season>/events/", public_events.event_list, name="events"),
    path("leaderboards/<season:season>/events/<id:event>/", public_events.event, name="event"),
    path("leaderboards/<season:season>/<slug:division>/", leaderboards.table, name="table"),
    path("leaderboards/<season:season>/players/<slug:key>/", profiles.player, name="player"),
    path("leaderboards/<season:season>/schools/<id:school>/", profiles.school, name="school"),
    path("leaderboards/teams/<id:team>/", profiles.team, name="team"),
    path("embed/", embedding.instructions, name="embedding"),
    path("embed/<slug:division>/", embedding.table, name="embed"),
    path("cards/", catalogue.cards, name="cards"),
    path("privacy/", policy.notice, name="privacy"),
]

urlpatterns = [
    path("", include((_public, "public"))),
    path("alone/", include((_alone, "alone"))),
    path("clubs/", include((_clubs, "club"))),
    path("desk/", include((_desk, "desk"))),
    path("h/", include((_helper, "helper"))),
    path("help/", include((_help, "help"))),
    path("j/", include((_own, "own"))),
    path("learn/", include((_learn, "learn"))),
    path("logs/", include((_logs, "logs"))),
    path("news/", include((_news, "news"))),
    path("play/", include((_play, "play"))),
    path("print/", include((_print, "print"))),
    path("tournaments/<id:event>/", include((_tournament, "tournament"))),
    path("account/tokens/", api_tokens.listing, name="api_tokens"),
    path("account/tokens/new/", api_tokens.new, name="new_api_token"),
    path("accounts/", profile.edit, name="profile"),
    # Ahead of allauth's page at this address, which cannot work without mail.
    path("accounts/email/", profile.change_email, name="account_email"),
    path("accounts/email/confirm/", profile.send_confirmation, name="send_confirmation"),
    path("accounts/letters/", opting_out.in_account, name="own_letters_choice"),
    path("accounts/", include(allauth_pages)),
    path("booklets/<int:serial>/opponent/", grid.look_up, name="look_up"),
    re_path(r"^colours/(?P<colour>[0-9a-f]{6})\.css$", branding.stylesheet, name="colours"),
    re_path(r"^f/(?P<token>[0-9a-z]{20})/?$", check_in.scanned_by_phone, name="scanned"),
    path("health/", health.health_report, name="health"),
    path("language/", profile.switch_language, name="language"),
    path("pictures/<id:picture>", pictures.picture, name="picture"),
    path("letters/<slug:token>/", opting_out.by_link, name="letters_choice"),
    path("scans/pages/<id:unread>/", scan_pictures.unread_page, name="unread_page"),
    path("scans/strips/<id:scan>/", scan_pictures.strip, name="strip"),
    path("schools/options/", choice.school_options, name="school_options"),
    path("setup/<str:token>/", first_organiser.create, name="first_organiser"),
]

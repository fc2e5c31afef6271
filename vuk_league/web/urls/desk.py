"""The desk's pages."""

from django.urls import URLPattern, URLResolver, include, path

from vuk_league.web import backup, branding, exports, report
from vuk_league.web.accounts import (
    organisers,
    reset_links,
    staff,
)
from vuk_league.web.booklets import by_post, check_in
from vuk_league.web.clubs import directory
from vuk_league.web.desk import settings, today
from vuk_league.web.effects import long_changes
from vuk_league.web.entry import batches, grid, results_import
from vuk_league.web.events import acceptance
from vuk_league.web.events.tournaments import (
    hosting,
)
from vuk_league.web.gamelogs import (
    catalogue,
    declared,
)
from vuk_league.web.gamelogs import lists as log_lists
from vuk_league.web.news import letters, reminding
from vuk_league.web.news import posts as desk_posts
from vuk_league.web.parcels import booklets as booklet_parcels
from vuk_league.web.parcels import (
    cards,
    gifts,
    losses,
    packing,
    posting,
    prize_cards,
    stock,
)
from vuk_league.web.printing import ordering
from vuk_league.web.privacy import policy
from vuk_league.web.pupils import merging
from vuk_league.web.registration import (
    approvals,
    from_email,
    team_names,
)
from vuk_league.web.review import inquiries, queue, sanctions, suspects, trail
from vuk_league.web.schools import counties
from vuk_league.web.schools import editing as school_editing
from vuk_league.web.seasons import closing, editing, opening
from vuk_league.web.standings import tables
from vuk_league.web.upkeep import mail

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

# /desk/SEASON/
_desk_season: list[URLPattern | URLResolver] = [
    path("changes/<id:change>/", long_changes.progress, name="change"),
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
    path("review/clubs/<id:club>/ask/", inquiries.ask_about_club, name="ask_about_club"),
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
    path("<season:season>/dates/", editing.edit, {"page": "dates"}, name="dates"),
    path("<season:season>/scoring/", editing.edit, {"page": "scoring"}, name="scoring"),
    path("<season:season>/age-groups/", editing.edit, {"page": "age_groups"}, name="age_groups"),
    path("<season:season>/recorded/", editing.edit, {"page": "counting"}, name="counting"),
    path("<season:season>/cards/", editing.edit, {"page": "award_rules"}, name="award_rules"),
    path("<season:season>/by-post/", by_post.offer, name="offer_by_post"),
    path("<season:season>/cards/<slug:rule>/", prize_cards.of_rule, name="rule_cards"),
    path("<season:season>/rulings/", editing.edit, {"page": "rulings"}, name="rulings"),
    path("<season:season>/close/", closing.close, name="close"),
    path("<season:season>/reopen/", closing.reopen, name="reopen"),
    path("<season:season>/delete/", opening.discard, name="discard"),
]

# /desk/clubs/, for news and letters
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
urlpatterns: list[URLPattern | URLResolver] = [
    path("", today.home, name="home"),
    path("booklets/<int:serial>/", grid.desk_grid, name="booklet"),
    path("booklets/<int:serial>/whereabouts/", check_in.move, name="whereabouts"),
    path("booklets/scans/", include("vuk_league.web.urls.scans")),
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

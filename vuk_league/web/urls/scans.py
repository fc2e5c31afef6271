"""The scans of a club or of the desk."""

from django.urls import path

from vuk_league.web.entry.scans import queue as scan_queue
from vuk_league.web.entry.scans import uploads

# /clubs/CLUB/results/scans/ and /desk/booklets/scans/
urlpatterns = [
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

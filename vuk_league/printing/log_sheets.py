"""A spare game log: one A4 sheet, with more lines on its back."""

from django.utils.translation import gettext as _

from vuk_league.printing.layout import lay_out

FRONT_LINES = 22
BACK_LINES = 30


def render_log_sheet() -> bytes:
    context = {
        "title": _("Game log"),
        "log_lines": range(FRONT_LINES),
        "more_lines": range(BACK_LINES),
    }
    pdf: bytes = lay_out("printing/paper/log_sheet.html", context).write_pdf()
    return pdf

"""Pages that take a spreadsheet.

The site never stores one. `sheet-upload.js` keeps it in the browser's tab, sends it again with
every answer, and shows the `#preview` of the page that comes back.
"""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import defaults

from vuk_league.league.refusals import Refusal, refusing_unreadable
from vuk_league.sheets.limits import Limits
from vuk_league.sheets.reading import Table, read_file, read_text
from vuk_league.web import outages


def read_upload(request: HttpRequest, limits: Limits, *, text_field: str = "pasted") -> Table:
    """The file, or else the pasted cells."""
    with refusing_unreadable():
        if file := request.FILES.get("file"):
            return read_file(file.read(limits.max_bytes + 1), **limits._asdict())
        if (text := request.POST.get(text_field, "")).strip():
            return read_text(text, **limits._asdict())
    raise Refusal(_("Choose a file, or paste the cells."))


def go_on_to(request: HttpRequest, url: str) -> HttpResponse:
    """The script takes a redirect for an expired sign-in, so it is told in another way."""
    if request.headers.get("X-Requested-With") == "fetch":
        return JsonResponse({"next": url})
    return redirect(url)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses a paste that is too large before any view has seen it."""
    if not isinstance(exception, RequestDataTooBig):
        return outages.response_to(request, exception) or defaults.bad_request(request, exception)
    megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20
    return render(request, "413.html", {"megabytes": megabytes}, status=413)

"""Taking the publisher's pictures in, and showing them."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vuk_league.league.models import StoredPicture
from vuk_league.league.pictures import FORMATS, MAX_MEGABYTES, MAX_MEGAPIXELS

A_YEAR = 365 * 24 * 3600


class PictureField(forms.FileField):
    """Cleans to the file's bytes, for `store_picture` to judge, or to None. It states the limits.

    Its form needs `enctype="multipart/form-data"` and `request.FILES`.
    """

    widget = forms.FileInput(attrs={"accept": ",".join(f"image/{f.lower()}" for f in FORMATS)})

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        bound = super().get_bound_field(form, field_name)
        limits = _("PNG, JPEG, WebP or GIF, up to %(megabytes)s MB and %(pixels)s million pixels.")
        limits %= {"megabytes": MAX_MEGABYTES, "pixels": MAX_MEGAPIXELS}
        bound.help_text = f"{self.help_text} {limits}".strip()
        return bound

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        file = super().clean(data)
        return file.read(MAX_MEGABYTES * 2**20 + 1) if file else None


@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    stored = get_object_or_404(StoredPicture, public_id=picture)
    response = HttpResponse(bytes(stored.content), content_type=stored.content_type)
    patch_cache_control(response, public=True, max_age=A_YEAR, immutable=True)
    return response

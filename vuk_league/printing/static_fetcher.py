"""The only way in which a layout can load anything."""

import mimetypes
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django.urls import Resolver404, resolve
from weasyprint.urls import URLFetcher, URLFetcherResponse

from vuk_league.league.models import StoredPicture


class StaticFetcher(URLFetcher):
    """Reads files under one folder and stored pictures. Any other address stops the rendering."""

    def __init__(self, folder: Path) -> None:
        super().__init__(fail_on_errors=True)
        self.folder = folder.resolve()

    def fetch(self, url: str, headers: dict[str, str] | None = None) -> URLFetcherResponse:
        address = urlsplit(url)
        if address.scheme == "file" and not address.netloc:
            path = Path(url2pathname(address.path)).resolve()
            if path.is_relative_to(self.folder):
                kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
                return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})
            if picture := _picture_at(address.path):
                kind = picture.content_type
                return URLFetcherResponse(url, bytes(picture.content), {"Content-Type": kind})
        raise ValueError(f"{url} is not one of the site's static files.")


def _picture_at(path: str) -> StoredPicture | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    if route.view_name != "picture":
        return None
    return StoredPicture.objects.filter(public_id=route.kwargs["picture"]).first()

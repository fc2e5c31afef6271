"""The only way in which a layout can load anything."""

import mimetypes
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from weasyprint.urls import URLFetcher, URLFetcherResponse


class StaticFetcher(URLFetcher):
    """Reads files under one folder, and stops the rendering at any other address."""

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
        raise ValueError(f"{url} is not one of the site's static files.")

"""Where scans are kept: in the data folder, or in the S3 bucket that `SCANS_S3_URL` names."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from vuk_league.service_urls import with_escaped_password


def config(s3_url: str, data_dir: Path) -> dict[str, Any]:
    """An entry of Django's `STORAGES`."""
    if not s3_url:
        return {
            "BACKEND": "django.core.files.storage.FileSystemStorage",
            "OPTIONS": {
                "location": data_dir / "scans",
                "file_permissions_mode": 0o600,
                "directory_permissions_mode": 0o700,
            },
        }
    url = urlsplit(with_escaped_password(s3_url))
    bucket, _slash, folder = url.path.strip("/").partition("/")
    # Without keys, boto3 would go looking for some on the host and its network.
    if url.scheme not in ("http", "https") or not (url.username and url.password and bucket):
        raise SystemExit("SCANS_S3_URL must look like https://KEY:SECRET@s3.example.com/BUCKET.")
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "endpoint_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
            "access_key": unquote(url.username),
            "secret_key": unquote(url.password),
            "region_name": parse_qs(url.query).get("region", ["us-east-1"])[0],
            "bucket_name": bucket,
            "location": folder,
            # Unless told, the backend holds a whole download in memory.
            "max_memory_size": 5_000_000,
        },
    }

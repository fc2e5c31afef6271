"""The uploads' files, in the storage `scans`.

A storage knows no transactions, so a file is written before its record and deleted after it:
whoever lets go of a picture marks the upload as untidy, and `tidy` deletes what no record names.
"""

import re
from contextlib import suppress
from pathlib import Path
from shutil import copyfileobj
from typing import IO

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from vuk_league.league.models import Upload
from vuk_league.league.models.fields import new_public_id

_FOLDER = re.compile(r"upload-(\w{12})")


def keep_original(upload: Upload, index: int, content: IO[bytes]) -> None:
    storages["scans"].save(f"{_folder(upload.public_id)}/{index}", File(content))


def originals(upload: Upload, *, spare: Path) -> list[Path]:
    """On this machine's disk. Those of a remote storage are copied into the `spare` folder."""
    storage, paths = storages["scans"], []
    for index in range(len(upload.file_names)):
        name = f"{_folder(upload.public_id)}/{index}"
        with storage.open(name) as original:
            try:
                paths.append(Path(storage.path(name)))
            except NotImplementedError:
                paths.append(spare / str(index))
                with paths[-1].open("wb") as copy:
                    copyfileobj(original, copy)
    return paths


def keep_picture(upload: Upload, jpeg: bytes) -> str:
    name = f"{_folder(upload.public_id)}/{new_public_id()}.jpg"
    return storages["scans"].save(name, ContentFile(jpeg)) if jpeg else ""


def picture(name: str) -> bytes | None:
    """None if it is gone. A backup holds no pictures, so a record may outlive its own."""
    with suppress(FileNotFoundError):
        if name:
            with storages["scans"].open(name) as file:
                return bytes(file.read())
    return None


def let_go(records: QuerySet) -> None:
    """Of these rows' or pages' pictures. The files follow at the commit."""
    pictured = records.exclude(picture="")
    mark_untidy(Upload.objects.filter(pk__in=pictured.values("upload")))
    pictured.update(picture="")


def mark_untidy(uploads: QuerySet[Upload]) -> None:
    if uploads.update(untidy_since=timezone.now()):
        # Should the storage be down, the chore tries again.
        transaction.on_commit(tidy, robust=True)


def tidy() -> None:
    """An upload that is still being read has files ahead of its records, and must wait."""
    for upload in Upload.objects.filter(untidy_since__isnull=False, ended_at__isnull=False):
        named = {
            *upload.rows.values_list("picture", flat=True),
            *upload.pages.values_list("picture", flat=True),
        }
        _empty(upload.public_id, but=named)
        unchanged = Upload.objects.filter(pk=upload.pk, untidy_since=upload.untidy_since)
        unchanged.update(untidy_since=None)


def delete_strays() -> None:
    """The folders of uploads that have expired, or that a restored backup does not know."""
    found = {match[1] for name in _list("")[0] if (match := _FOLDER.fullmatch(name))}
    for public_id in found - set(Upload.objects.values_list("public_id", flat=True)):
        _empty(public_id, but=set())
        storages["scans"].delete(_folder(public_id))


def _empty(public_id: str, *, but: set[str]) -> None:
    folder = _folder(public_id)
    for name in {f"{folder}/{file}" for file in _list(folder)[1]} - but:
        storages["scans"].delete(name)


def _list(folder: str) -> tuple[list[str], list[str]]:
    try:
        return storages["scans"].listdir(folder)
    except FileNotFoundError:
        return [], []


def _folder(public_id: str) -> str:
    return f"upload-{public_id}"

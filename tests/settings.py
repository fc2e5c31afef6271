"""The real settings in a scratch data folder. `DATABASE_URL` still chooses the database."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="vuk-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["VUK_DATA_DIR"] = _scratch
for _name in ("SITE_URL", "EMAIL_URL", "REDIS_URL", "SCANS_S3_URL", "VUK_DEMO"):
    os.environ.pop(_name, None)

from vuk_league.settings import *  # noqa: E402, F403

LANGUAGE_CODE = "en"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # noqa: F405
    # A file, as in real use: threads cannot lock each other out of a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}  # noqa: F405
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
DATABASES["default"]["CONN_MAX_AGE"] = 0  # noqa: F405
WHITENOISE_AUTOREFRESH = True

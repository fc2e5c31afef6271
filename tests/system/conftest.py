import os
import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection

from tests.services import Redis
from tests.system.site import YEAR, Site
from vuk_league.league.access import SHELL
from vuk_league.league.seasons import opening


@pytest.fixture
def season(transactional_db):
    """By the real clock, which the processes go by."""
    return opening.start_season(actor=SHELL, name=f"{YEAR}/{YEAR + 1}")


@pytest.fixture
def site(tmp_path):
    """With nothing configured: the embedded database and queue."""
    site = Site(tmp_path)
    yield site
    site.kill()


@pytest.fixture
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server on PATH")
    server = Redis()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def hosted_site(redis, site, transactional_db):
    """Configured by the environment, on Redis and on the database that the test itself sees."""
    name = connection.settings_dict["NAME"]
    database = f"sqlite:///{name}"
    if connection.vendor == "postgresql":
        database = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    site.environment |= {
        "DATABASE_URL": database,
        "REDIS_URL": redis.url,
        "SECRET_KEY": settings.SECRET_KEY,
    }
    yield site
    site.kill()  # before the database is emptied
    cache.clear()

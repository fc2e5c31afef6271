import pytest

from tests.factories import make_individual
from vuk_league.league.entry.scans.trays import Tray
from vuk_league.scan_storage import config


@pytest.fixture(autouse=True)
def stored(settings, tmp_path):
    """Call it for the files in the storage."""
    settings.STORAGES = settings.STORAGES | {"scans": config("", tmp_path)}
    return lambda: sorted(path for path in (tmp_path / "scans").rglob("*") if path.is_file())


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def anna(season, club):
    return make_individual(season, "Minta Anna", club=club)


@pytest.fixture
def bence(season, club):
    return make_individual(season, "Minta Bence", club=club)


@pytest.fixture
def booklet(anna):
    return anna.booklets.get()


@pytest.fixture
def club_tray(teacher, club):
    return Tray(teacher, club)

import pytest
import time_machine

from tests.release.releases import RELEASES
from tests.release.upgrading import empty_database


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def arrival(request, release, django_db_setup, django_db_blocker, tmp_path_factory):
    """The release's league, brought here once by the way that the test is parametrised with."""
    with (
        django_db_blocker.unblock(),
        time_machine.travel(release.moment, tick=False),
        empty_database(tmp_path_factory.mktemp("release")),
    ):
        request.param(release)
        yield


@pytest.fixture
def league(arrival, db):
    """What a test changes in it is rolled back."""

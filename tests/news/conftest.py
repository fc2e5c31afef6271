import pytest


@pytest.fixture
def mailing(settings):
    settings.MAIL_IS_SET_UP = True

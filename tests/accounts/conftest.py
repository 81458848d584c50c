import pytest
from django.core.cache import cache

from tests.mail_server import mail_server


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def mailbox(transactional_db, settings):
    with mail_server(settings) as mailbox:
        yield mailbox

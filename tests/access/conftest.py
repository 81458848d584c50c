import pytest
from django.core.cache import cache

from tests.access.asking import Asker, rolled_back
from tests.access.world import World


@pytest.fixture(scope="package")
def played_world(django_db_setup, django_db_blocker):
    """Played once. Each test's changes are rolled back, and at the end so is this."""
    with django_db_blocker.unblock(), rolled_back():
        yield World()


@pytest.fixture
def world(played_world, db):
    cache.clear()
    return played_world


@pytest.fixture
def asker(world):
    return Asker(world)

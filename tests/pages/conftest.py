from copy import deepcopy

import pytest
from django.core.cache import cache
from django.db import transaction

from tests.pages.scene import make_scene


@pytest.fixture(scope="module")
def played_scene(django_db_setup, django_db_blocker):
    """Played once per module. Each test's changes are rolled back, and at the end so is this."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield make_scene()
        transaction.set_rollback(True)


@pytest.fixture
def scene(played_scene, db):
    cache.clear()
    return deepcopy(played_scene)

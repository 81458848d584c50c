import pytest
from django.contrib.auth.models import AnonymousUser

from tests.competitions.stewarding import make_field
from tests.factories import make_competition, make_user


@pytest.fixture
def visitor():
    return AnonymousUser()


@pytest.fixture
def ada(db):
    return make_user("ada")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def chair(db):
    return make_user("chair", organizer=True)


@pytest.fixture
def cup(chair):
    return make_competition(chair)


@pytest.fixture
def four(chair):
    return make_field(chair)

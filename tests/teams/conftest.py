import pytest

from tests.teams.course import make_course


@pytest.fixture
def course(db):
    return make_course()

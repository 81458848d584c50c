import pytest

from tests.competitions.stewarding import make_field
from tests.factories import make_user
from tests.viewer.conftest import server  # noqa: F401


@pytest.fixture
def cup(db):
    """Four teams with scripted scores, of whom two reach the final. Entries are closed."""
    return make_field(make_user(organizer=True))

import pytest

from competitions.matches import presence
from tests.factories import make_competition, make_user, upload


@pytest.fixture
def chair(db):
    return make_user("chair", organizer=True)


@pytest.fixture
def cup(chair):
    """One upload waits for its check."""
    competition = make_competition(chair, title="Secret Cup", slug="secret-cup")
    upload(make_user("ada"), competition)
    presence.announce_engines()
    return competition

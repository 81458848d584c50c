import pytest
from django.core.cache import cache

from tests.competitions.scripted import finish_all
from tests.competitions.stewarding import SKILL, by_skill
from tests.factories import make_competition, make_user, upload


@pytest.fixture
def people(db):
    cache.clear()
    return {name: make_user(name) for name in SKILL}


@pytest.fixture
def cup(people):
    """Four teams have practised, with scripted scores: ann, ben, cy and di, in that order."""
    cup = make_competition(slug="cup", finalists=2, practice_runs=2, practice_stays_open=True)
    for user in people.values():
        upload(user, cup)
    finish_all(by_skill)
    return cup

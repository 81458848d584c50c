import pytest
from django.db import transaction

from competitions.contests.deletion import delete_competition
from competitions.contests.locks import locked
from competitions.contests.models import Competition
from competitions.entries.counting import restart_practice
from competitions.errors import Refused
from competitions.matches import leases
from competitions.matches.models import Match, Result
from competitions.matches.withdrawal import cancel_unfinished
from tests.competitions.scripted import finish
from tests.competitions.stewarding import make_field, start
from tests.factories import make_competition, make_user, upload
from tests.races.overlap import overlap

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def under_way():
    """Its matches are ranked, so their workers do without the competition's lock."""
    cup = make_field(make_user(organizer=True))
    start(cup)
    return cup


def delete(cup):
    delete_competition(actor=cup.owner, competition=cup, confirmation=cup.slug)


def test_a_competition_is_deleted_with_the_result_that_is_being_saved(under_way):
    lease = leases.claim()
    overlap(lambda: finish(lease), lambda: delete(under_way))
    assert not Competition.objects.exists() and not Result.objects.exists()


def test_a_match_whose_result_is_being_saved_is_not_cancelled(under_way):
    lease = leases.claim()
    by_a_join = Match.objects.filter(seats__entry__entrant__competition=under_way)
    overlap(lambda: finish(lease), lambda: cancel_unfinished(by_a_join))
    assert Match.objects.get(pk=lease.match_id).state == Match.State.FINISHED


def test_an_upload_to_a_competition_that_is_being_deleted_is_refused():
    cup, ada = make_competition(), make_user()
    with pytest.raises(Refused, match="has been deleted"):
        overlap(lambda: delete(cup), lambda: upload(ada, cup))


def test_restarting_practice_leaves_a_worker_the_run_that_it_is_claiming():
    cup, claimed = make_competition(baselines=["idle"]), []

    @transaction.atomic
    def restart():
        restart_practice(locked(cup))

    overlap(lambda: claimed.append(leases.claim()), restart)
    assert claimed[0].held.get().stage is None

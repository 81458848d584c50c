import pytest
from django.core.exceptions import PermissionDenied

from competitions.contests.handover import hand_over
from competitions.errors import Refused
from competitions.teams.invitations import accept_join_link, make_join_link, revoke_join_link
from competitions.teams.services import create_team
from racecraft.accounts import services
from racecraft.accounts.deletion import delete_account
from racecraft.accounts.models import User
from racecraft.accounts.roles import demote, promote
from racecraft.accounts.selectors import organizers
from tests.factories import make_competition, make_user, upload
from tests.races.overlap import overlap

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chair():
    return make_user("chair", organizer=True)


@pytest.fixture
def deputy(chair):
    promote(actor=chair, user=make_user("deputy"))
    return User.objects.get(username="deputy")


def test_the_last_token_is_made_once(chair):
    def create():
        services.create_token(user=chair, name="laptop")

    for _ in range(services.MAX_TOKENS - 1):
        create()
    with pytest.raises(Refused, match="the limit"):
        overlap(create, create)


def test_a_name_that_is_being_taken_is_refused():
    with pytest.raises(Refused):
        overlap(lambda: make_user("Ada"), lambda: services.add_user(name="ada", is_organizer=False))


def test_an_organizer_cannot_leave_while_demoting_the_only_other(chair, deputy):
    leaving = User.objects.get(pk=chair.pk)
    with pytest.raises(Refused, match="has been deleted"):
        overlap(lambda: delete_account(user=leaving), lambda: demote(actor=chair, user=deputy))
    assert list(organizers()) == [deputy]


def test_whoever_is_being_demoted_gets_no_competition(chair, deputy):
    cup = make_competition(chair)

    def demotion():
        demote(actor=chair, user=deputy)

    with pytest.raises(Refused, match="another organizer"):
        overlap(demotion, lambda: hand_over(actor=chair, competition=cup, heir=deputy))
    promote(actor=chair, user=deputy)
    with pytest.raises(PermissionDenied):
        overlap(demotion, lambda: make_competition(deputy))


def test_whoever_is_getting_a_competition_stays_an_organizer(chair, deputy):
    with pytest.raises(Refused, match="own a competition"):
        overlap(lambda: make_competition(deputy), lambda: demote(actor=chair, user=deputy))


def test_deleting_an_account_erases_a_first_upload_that_is_under_way(chair):
    cup, ada = make_competition(chair), make_user("ada")
    overlap(lambda: upload(ada, cup), lambda: delete_account(user=ada))
    assert cup.entrants.get().entries.get().filename == "erased"


def found_team(user, cup):
    create_team(actor=user, competition=cup)


@pytest.mark.parametrize("enter", [upload, found_team])
def test_an_account_that_is_being_deleted_enters_nothing(chair, enter):
    cup, ada = make_competition(chair), make_user("ada")
    with pytest.raises(Refused, match="has been deleted"):
        overlap(lambda: delete_account(user=User.objects.get(pk=ada.pk)), lambda: enter(ada, cup))
    assert not cup.entrants.exists()


def test_a_link_that_is_being_withdrawn_admits_nobody(chair):
    cup, ada = make_competition(chair), make_user("ada")
    secret = make_join_link(actor=chair, competition=cup)
    with pytest.raises(Refused, match="withdrawn"):
        overlap(
            lambda: revoke_join_link(actor=chair, competition=cup),
            lambda: accept_join_link(actor=ada, secret=secret),
        )

import pytest
from django.utils import timezone

from competitions.entries.closing import close_entries
from competitions.entries.counting import choose_version
from competitions.entries.quotas import quota_for
from competitions.errors import Refused, TooManyUploads
from competitions.matches import challenges
from competitions.matches.challenges import challenge, challenges_of
from competitions.matches.selectors import describe
from tests.competitions.scripted import finish_all
from tests.competitions.test_deadlines import change
from tests.factories import DRIVER, make_competition, make_user, upload, work


@pytest.fixture
def cup(chair, ada, bob):
    cup = make_competition(chair, ["simple"], practice_runs=1)
    for user in (ada, bob):
        upload(user, cup, f"print('I am {user}')\n{DRIVER}")
    finish_all()
    return cup


def dare(user, cup, name, **choices):
    choices.setdefault("venue", cup.venues.filter(is_hidden=False)[0].pk)
    opponent = cup.entrants.get(name=name).pk
    return challenge(actor=user, competition=cup, opponent=opponent, **choices)


def test_a_challenge_is_raced_for_both_teams_and_keeps_each_ones_output_private(ada, bob, cup):
    change(cup, uploads_in_total=2)
    choose_version(actor=bob, entry=bob.entrants.get().entries.get())
    upload(bob, cup)
    finish_all()
    dare(ada, cup, "bob")
    work()

    for user, outputs in ((ada, ["I am ada", ""]), (bob, ["", "I am bob"])):
        [race] = describe(user, challenges_of(user, cup))
        assert (race.is_aired, race.has_replay, race.stage) == (True, True, None)
        assert [(seat.version, seat.status) for seat in race.seats] == [(1, "ok")] * 2
        assert [seat.output.strip() for seat in race.seats] == outputs
    assert quota_for(ada, cup).left == 1


def test_only_a_ready_team_can_challenge_and_only_another_on_a_practice_venue(ada, chair, cup):
    with pytest.raises(Refused, match="need a version"):
        dare(make_user(), cup, "bob")
    with pytest.raises(Refused, match="another team"):
        dare(ada, cup, "ada")
    with pytest.raises(Refused, match="practice track"):
        dare(ada, cup, "bob", venue=cup.venues.filter(is_hidden=True)[0].pk)
    with pytest.raises(Refused, match="your versions"):
        dare(ada, cup, "bob", version=2)
    close_entries(actor=chair, competition=cup)
    with pytest.raises(Refused, match="while practice is open"):
        dare(ada, cup, "bob")


def test_while_the_board_is_frozen_only_baselines_can_be_challenged(ada, cup):
    change(cup, frozen_at=timezone.now())
    with pytest.raises(Refused, match="frozen"):
        dare(ada, cup, "bob")
    assert dare(ada, cup, "sample:simple").kind == "challenge"


def test_the_limits_fall_on_the_challenger_alone(ada, bob, cup, monkeypatch):
    monkeypatch.setattr(challenges, "MAX_CHALLENGES_PER_HOUR", 4)
    races = [dare(ada, cup, "bob") for _ in range(3)]
    assert len({race.seed for race in races}) == 3
    with pytest.raises(TooManyUploads, match="still to be played"):
        dare(ada, cup, "bob")
    finish_all()
    dare(ada, cup, "bob")
    with pytest.raises(TooManyUploads, match="4 challenges an hour"):
        dare(ada, cup, "bob")
    assert dare(bob, cup, "ada").team.name == "bob"

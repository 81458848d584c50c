"""Who gets frames over a socket, when a competition is not public or its board is frozen."""

from competitions.contests.models import Competition
from competitions.standings.services import freeze
from tests.factories import make_user
from tests.viewer.matches import played, queue_match, quiet_competition
from tests.viewer.spectator import spectator


def mode_at(server, path, user=None):
    with spectator(server, path, user) as fan:
        return fan.programme()["mode"]


def test_sockets_keep_a_competition_to_those_who_may_know_of_it(server):
    cup, helper = quiet_competition(), make_user()
    cup.co_organizers.add(helper)
    match = played(cup, ticks=50, aired=False).pk
    paths = (
        "channel/",
        f"channel/{cup.slug}/",
        f"matches/{match}/",
        f"matches/{match}/{cup.slug}/",
    )

    def plays(user=None):
        return [mode_at(server, path, user) == "replay" for path in paths]

    assert plays() == [True, True, True, True]
    Competition.objects.update(visibility="unlisted")
    assert plays() == [False, True, False, True]
    Competition.objects.update(visibility="invitation")
    assert plays() == plays(make_user(organizer=True)) == [False, False, False, False]
    assert plays(helper) == [False, True, True, True]


def test_a_freeze_takes_a_teams_new_matches_off_the_air(server):
    cup = quiet_competition()
    cup.entrants.update(is_baseline=False)
    waiting = queue_match(cup, ticks=50)
    with spectator(server, f"matches/{waiting.pk}/") as fan:
        fan.programme(mode="waiting")
        freeze(actor=cup.owner, competition=cup)
        assert "not open" in fan.programme(mode="off")["notice"]
    match = played(cup, ticks=50).pk
    for path in ("channel/", f"channel/{cup.slug}/", f"matches/{match}/"):
        assert mode_at(server, path) == "off"
    assert mode_at(server, f"matches/{match}/", cup.owner) == "live"

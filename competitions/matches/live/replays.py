"""Stored replays, each open once in this process for as long as anybody watches it."""

from contextlib import ExitStack
from weakref import WeakValueDictionary, finalize

from competitions.contests.permissions import User, can_watch
from competitions.matches.live.playback import Reel
from competitions.matches.live.programmes import Showing, find_match
from competitions.matches.selectors import open_replay
from simulation.errors import BadInput
from simulation.replay import Replay

_reels: WeakValueDictionary[Showing, Reel] = WeakValueDictionary()


def may_replay(user: User, match_id: int) -> bool:
    match = find_match(match_id)
    return match is not None and can_watch(user, match)


def reel_in_use(showing: Showing) -> Reel | None:
    return _reels.get(showing)


def open_reel(user: User, showing: Showing) -> Reel:
    """Whoever passes its messages on checks that their spectator may watch."""
    if reel := reel_in_use(showing):
        return reel
    match = find_match(showing.match_id)
    file = open_replay(user, match) if match else None
    if file is None:
        raise BadInput("The replay is gone.")
    with ExitStack() as stack:
        stack.enter_context(file)
        _reels[showing] = reel = Reel(stack.enter_context(Replay(file)))
        finalize(reel, stack.pop_all().close)
    return reel

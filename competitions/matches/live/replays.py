"""A stored replay as messages. Each call checks the spectator's permission afresh."""

from collections.abc import Iterator
from contextlib import contextmanager

from competitions.contests.permissions import User
from competitions.matches.live import wire
from competitions.matches.live.programmes import Showing, find_match
from competitions.matches.selectors import open_replay
from simulation.errors import BadInput
from simulation.recording import CHUNK_TICKS
from simulation.replay import Replay


def read_presentation(user: User, showing: Showing) -> bytes:
    with _open(user, showing) as replay:
        return wire.presentation_message(replay.presentation)


def read_chunk(user: User, showing: Showing, chunk: int) -> bytes:
    first = chunk * CHUNK_TICKS
    count = min(CHUNK_TICKS, showing.frame_count - first)
    with _open(user, showing) as replay:
        return wire.frames_message(first, count, replay.packed_frames(chunk))


@contextmanager
def _open(user: User, showing: Showing) -> Iterator[Replay]:
    match = find_match(showing.match_id)
    file = open_replay(user, match) if match else None
    if file is None:
        raise BadInput("The replay is gone.")
    with file, Replay(file) as replay:
        yield replay

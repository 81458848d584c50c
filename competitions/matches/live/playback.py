"""A replay as the messages that a viewer takes. It needs no site."""

import asyncio
from collections.abc import AsyncIterator, Iterator

from competitions.matches.live import wire
from simulation.recording import CHUNK_TICKS
from simulation.registry import get_discipline
from simulation.replay import Replay, fitting_together

CHUNKS_PER_EVENTS_MESSAGE = 10


def chunk_message(replay: Replay, chunk: int) -> bytes:
    first = chunk * CHUNK_TICKS
    count = min(CHUNK_TICKS, replay.frame_count - first)
    return wire.frames_message(first, count, replay.packed_frames(chunk))


def event_messages(replay: Replay) -> Iterator[bytes]:
    """All its events, a stretch of the match at a time. Each is found when it is asked for."""
    failures = (result.failure for result in replay.record.result.results)
    verdicts = {failure.seat: str(failure.verdict) for failure in failures if failure}
    with fitting_together():
        finder = get_discipline(replay.presentation.discipline).event_finder(replay.presentation)
        for start in range(0, replay.chunk_count, CHUNKS_PER_EVENTS_MESSAGE):
            chunks = range(replay.chunk_count)[start : start + CHUNKS_PER_EVENTS_MESSAGE]
            events = [e for chunk in chunks for e in finder.find(replay.frames(chunk), verdicts)]
            first, end = start * CHUNK_TICKS, min(chunks.stop * CHUNK_TICKS, replay.frame_count)
            yield wire.events_message(first, end - first, [event.as_json() for event in events])


class Reel:
    """An open replay that any number of sockets share. Its events are found once, off the loop."""

    def __init__(self, replay: Replay) -> None:
        self.presentation = wire.presentation_message(replay.presentation)
        self.chunk_count = replay.chunk_count
        self._replay = replay
        self._unfound = event_messages(replay)
        self._events: list[asyncio.Future[bytes | None]] = []

    async def chunk(self, number: int) -> bytes:
        return await asyncio.to_thread(chunk_message, self._replay, number)

    async def events(self) -> AsyncIterator[bytes]:
        part = 0
        while True:
            if part == len(self._events):
                loop = asyncio.get_running_loop()
                self._events.append(loop.run_in_executor(None, self._find_more))
            # Shielded, since others wait for the same part when this spectator leaves.
            message = await asyncio.shield(self._events[part])
            if message is None:
                return
            yield message
            part += 1

    def _find_more(self) -> bytes | None:
        """A method, so that the reel and its file outlive the last spectator until it is done."""
        return next(self._unfound, None)

"""The live log of the race on air. It is made from replays, so each machine writes its own."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage

from competitions.matches.live.clock import log_whole
from competitions.matches.live.hub import Source
from competitions.matches.live.log import FileLog, LogWriter
from simulation.errors import BadInput
from simulation.replay import Replay
from simulation.telemetry.ghosts import merge

logger = logging.getLogger(__name__)


class ShowLog(Source[FileLog | None]):
    """Publishes the log once it is there, or None if the replays cannot be read."""

    def __init__(self, replays: tuple[str, ...]) -> None:
        super().__init__()
        self._replays = replays
        self._outcome: list[FileLog | None] = []

    def present(self) -> list[FileLog | None]:
        return self._outcome

    async def run(self) -> None:
        try:
            self._outcome = [FileLog(await asyncio.to_thread(_write, self._replays))]
        except ConnectionError:
            raise  # the storage is away, and the hub tries again
        except (BadInput, OSError) as error:
            logger.warning("A show cannot play %s: %s", self._replays[0], error)
            self._outcome = [None]
        self.publish(self._outcome[0])


def delete_logs_except(on_air: Callable[[], Iterable[Sequence[str]]]) -> None:
    """`on_air` gives each wanted log's replays. It is asked last, so that no new log is lost."""
    if files := list(_folder().glob("*")):
        wanted = {_path_of(replays).stem for replays in on_air()}
        for file in files:
            if file.stem not in wanted:
                file.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "shows"


def _path_of(replays: Sequence[str]) -> Path:
    return _folder() / f"{hashlib.sha256(' '.join(replays).encode()).hexdigest()}.log"


def _write(replays: Sequence[str]) -> Path:
    path = _path_of(replays)
    if path.exists():
        return path
    draft = path.with_suffix(f".{secrets.token_hex(8)}")  # another process may be at it too
    with ExitStack() as stack:
        files = [stack.enter_context(default_storage.open(name)) for name in replays]
        runs = [stack.enter_context(Replay(file)) for file in files]
        race = _ghost_race(runs) if len(runs) > 1 else runs[0]
        log_whole(stack.enter_context(closing(LogWriter(FileLog(draft)))), race)
    return draft.replace(path)


def _ghost_race(runs: Sequence[Replay]) -> Replay:
    race = Replay(BytesIO(merge(runs)))
    # This reaches the screens before the start, and would tell the race's length and its times.
    rules = runs[0].presentation.rules
    race.presentation = replace(race.presentation, rules=rules, ghosts={"is_cut_short": False})
    return race

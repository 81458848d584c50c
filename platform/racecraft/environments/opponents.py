"""Controllers in the seats that an environment's agents leave free."""

import os
import weakref
from collections.abc import Sequence
from typing import NoReturn

from racecraft.local.build_cache import CachedBuild
from simulation.discipline import Json
from simulation.entry.model import Entry
from simulation.entry.naming import entry_named
from simulation.errors import BadInput
from simulation.learning.batch import Batch
from simulation.match import briefing_for, info_for
from simulation.results import MatchSpec
from simulation.seats.base import ControllerFailure, Seat
from simulation.seats.choice import seat_for
from simulation.seats.room import return_to_host


def for_each_world(
    batch: Batch, controllers: Sequence[str | os.PathLike[str]], trusted: bool
) -> list["Opponents"]:
    names = [os.fspath(controller) for controller in controllers]
    entries = [entry_named(batch.tasks[0].discipline, name) for name in names]
    return [Opponents(batch, world, names, entries, trusted) for world in range(len(batch.tasks))]


class Opponents:
    """Those of one world. They are loaded afresh for each episode, as for a match."""

    def __init__(
        self, batch: Batch, world: int, names: list[str], entries: list[Entry], trusted: bool
    ) -> None:
        self._batch, self._world, self._entries, self._trusted = batch, world, entries, trusted
        self._names = ("agent",) * batch.options.agents + tuple(names)
        self._seats: dict[int, Seat] = {}
        weakref.finalize(self, _close, self._seats)

    def sit_down(self, seed: int) -> list[Json]:
        """Gives their setups."""
        self.leave()
        task, setups = self._batch.tasks[self._world], []
        discipline = task.discipline
        spec = MatchSpec(discipline.name, task.venue, task.rules, seed, self._names)
        for index, entry in enumerate(self._entries, self._batch.options.agents):
            seat = seat_for(entry, discipline, CachedBuild(entry), trusted=self._trusted)
            self._seats[index] = seat
            try:
                setups.append(
                    discipline.seat_setup(seat.open(briefing_for(discipline, spec, index)))
                )
                seat.reset(info_for(discipline, spec, index, setups[-1]))
            except ControllerFailure as failure:
                self._complain(index, failure)
        return_to_host()
        return setups

    def act(self) -> None:
        batch, world = self._batch, self._world
        if not batch.is_playing(world):
            return
        tick = int(batch.worlds.steps[world]) * batch.options.action_repeat
        for index, seat in self._seats.items():
            if not batch.state(world).active[index]:
                batch.let_go(world, index)
                continue
            wanted = batch.worlds.wanted[world, index].data.cast("B")
            try:
                seat.act(tick, batch.sensor_bytes(world, index), wanted)
            except ControllerFailure as failure:
                self._complain(index, failure)
        return_to_host()

    def _complain(self, index: int, failure: ControllerFailure) -> NoReturn:
        """A match would go on, but training against a parked car is hardly what was meant."""
        self.leave()
        self._batch.give_up(self._world)
        raise BadInput(f"The opponent {self._names[index]} failed. {failure}") from failure

    def leave(self) -> None:
        _close(self._seats)

    def __reduce__(self) -> NoReturn:
        raise TypeError("An environment with opponents cannot be copied: they are programs.")


def _close(seats: dict[int, Seat]) -> None:
    while seats:
        seats.popitem()[1].close()

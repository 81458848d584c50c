"""What the three kinds of environment have in common: their keywords, episodes and pictures."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from simulation.discipline import Venue
from simulation.errors import BadInput
from simulation.learning.batch import Batch, Options
from simulation.learning.task import task_for
from simulation.names import counted
from simulation.registry import get_discipline
from simulation.validation import validated
from simulation.world import Outcome

if TYPE_CHECKING:
    from racecraft.environments.opponents import Opponents

VenueLike = str | os.PathLike[str] | Venue | None

RENDER_MODES = ["rgb_array"]


class Matches:
    """A batch of matches, made from an environment's keywords."""

    def __init__(
        self,
        discipline: str,
        venues: Sequence[VenueLike],
        render_mode: str | None = None,
        opponents: Sequence[str | os.PathLike[str]] = (),
        trusted: bool = False,
        usual_agents: int = 1,
        **keywords: Any,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise BadInput(f"There is no render mode {render_mode!r}. Choose from: rgb_array.")
        chosen = get_discipline(discipline)

        def take(names: Any) -> dict[str, Any]:
            return {name: keywords.pop(name) for name in names if name in keywords}

        given = take(Options.model_fields)
        setup = chosen.seat_setup(take(chosen.declarations))
        rules = chosen.rules(keywords)
        if isinstance(opponents, str | os.PathLike):
            opponents = [opponents]

        def load(venue: VenueLike) -> Venue:
            if not isinstance(venue, str | os.PathLike | Venue | None):
                raise BadInput(f"A venue is a name or a path, not {venue!r}.")
            if isinstance(venue, Venue):
                return venue
            return chosen.load_venue(chosen.ordinary_venue if venue is None else os.fspath(venue))

        keys = [venue if isinstance(venue, str | os.PathLike) else id(venue) for venue in venues]
        distinct = dict(zip(keys, venues, strict=True))
        loaded = {key: load(each) for key, each in distinct.items()}
        chosen, *others = dict.fromkeys(map(chosen.at, loaded.values()))
        if others:
            raise BadInput(f"The venues mix {chosen.title} with {others[0].title}.")
        fitting = max(min(usual_agents, chosen.max_seats - len(opponents)), 1)
        options = validated(Options, {"agents": fitting} | given, "Options")
        seats = options.agents + len(opponents)
        if seats > chosen.max_seats:
            most = counted(chosen.max_seats, "seat")
            raise BadInput(f"{chosen.title} has {most} for agents and opponents, not {seats}.")
        tasks = {key: task_for(chosen, each, rules, seats) for key, each in loaded.items()}
        self.batch = Batch([tasks[key] for key in keys], options, setup)
        self.render_mode = render_mode
        self.opponents: list[Opponents] = []
        if opponents:
            from racecraft.environments import opponents as seating

            self.opponents = seating.for_each_world(self.batch, opponents, trusted)

    @property
    def metadata(self) -> dict[str, Any]:
        task = self.batch.tasks[0]
        step_seconds = task.discipline.tick_seconds * self.batch.options.action_repeat
        return {"render_modes": RENDER_MODES, "render_fps": max(round(1 / step_seconds), 1)}

    def prepare(self, world: int, seed: int | None, random: np.random.Generator) -> None:
        """Get a world ready for `begin`: the match of this seed, or else the next episode."""
        if seed is None and self.batch.has_begun(world) and self.batch.restarts_itself:
            self.batch.give_up(world)
            return
        seed = int(random.integers(2**32)) if seed is None else seed
        setups = self.opponents[world].sit_down(seed) if self.opponents else ()
        self.batch.renew(world, seed, setups)

    def require_reset(self, world: int = 0) -> None:
        if not self.batch.has_begun(world):
            raise ResetNeeded("Call reset() first.")

    def sensors(self, world: int, agent: int) -> dict[str, Any]:
        self.require_reset(world)
        return self.batch.sensors(world, agent)

    def outcomes(self, world: int) -> list[Outcome]:
        self.require_reset(world)
        return self.batch.tasks[world].outcomes(self.batch.state(world))

    def render(self, world: int) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        self.require_reset(world)
        return np.array(self.batch.tasks[world].picture(self.batch.state(world)))

    def close(self) -> None:
        for opponents in self.opponents:
            opponents.leave()

"""f1tenth_gym's interface on Racecraft's physics, for the scripts that were written for it.

Such a script replaces `import gym` with `from racecraft import f1tenth_gym as gym`.
"""

import math
import os
import secrets
import warnings
from collections.abc import Callable, Mapping
from enum import Enum
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulation.errors import BadInput
from simulation.f1tenth import race as kernels
from simulation.f1tenth.chase import ChaseCamera
from simulation.f1tenth.maps import venues
from simulation.f1tenth.maps.model import Map, map_of
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.state import PARAMS, TICK_S
from simulation.f1tenth.world import new_race, seed_noise
from simulation.kernel import without_dispatch
from simulation.registry import get_discipline
from simulation.rules import MAX_TICKS
from simulation.timing.state import CONTACT

__all__ = ["F110Env", "Integrator", "make"]

LAPS = 2
GATE_DEPTH_M = math.sqrt(0.1)  # the gym's laps end this far short of where a car started
GYMS_MAPS = ("vegas", "berlin", "skirk", "levine")

PathLike = str | os.PathLike[str]
Stepped = tuple[dict[str, Any], float, bool, dict[str, Any]]


class Integrator(Enum):
    RK4 = 1
    Euler = 2


class _Agent(NamedTuple):
    state: NDArray[np.float64]  # x, y, steering angle, speed, yaw, yaw rate, slip angle
    params: Mapping[str, float]


class _Simulator(NamedTuple):
    agents: list[_Agent]


def make(id: str = "f110_gym:f110-v0", **keywords: Any) -> "F110Env":
    if id.rpartition(":")[2] != "f110-v0":
        raise BadInput(f"This makes only 'f110_gym:f110-v0', not {id!r}.")
    return F110Env(**keywords)


class F110Env:
    """Takes the gym's keywords and, like it, ignores any others."""

    metadata: ClassVar = {"render.modes": ["human", "human_fast", "rgb_array"]}
    action_space = observation_space = spec = None
    reward_range = (-math.inf, math.inf)

    def __init__(
        self,
        *,
        map: PathLike = "vegas",
        map_ext: str = ".png",
        num_agents: int = 2,
        timestep: float = TICK_S,
        integrator: Enum = Integrator.RK4,
        params: Mapping[str, float] | None = None,
        seed: int | None = 12345,
        ego_idx: int = 0,
        lidar_dist: float = 0.0,
        **_: Any,
    ) -> None:
        if not 0 <= ego_idx < num_agents:
            raise BadInput(f"With {num_agents} agents there is no ego_idx {ego_idx}.")
        if not (0 < timestep <= 1 and math.isfinite(lidar_dist)):
            raise BadInput("timestep must be above 0 and at most 1, and lidar_dist a number.")
        # By name, so that the gym's own Integrator serves too.
        if getattr(integrator, "name", None) not in Integrator.__members__:
            raise BadInput(f"integrator is Integrator.RK4 or Integrator.Euler, not {integrator!r}.")
        self.num_agents, self.ego_idx, self.seed = num_agents, ego_idx, seed
        self.timestep, self.integrator, self.lidar_dist = timestep, integrator, lidar_dist
        self.params = dict(PARAMS) if params is None else params
        self._params = [self.params] * num_agents
        self.current_time = 0.0
        self.lap_times, self.lap_counts, self.collisions = np.zeros((3, num_agents))
        self._set_up(os.fspath(map), map_ext, np.zeros((num_agents, 3)))

    def _set_up(self, name: str, extension: str, poses: NDArray[np.float64]) -> None:
        map_ = _open_map(name, extension)
        self._camera = ChaseCamera(map_)
        self.map_name, self.map_ext, self.map_path = name, extension, f"{name}.yaml"
        rules = Rules(ticks=MAX_TICKS, crash="continue")
        self._race = race = new_race(map_, rules, 0, self.num_agents, poses)
        race.grid[:, 3] = -GATE_DEPTH_M
        race.session["tick_s"], race.session["lidar_ahead_m"] = self.timestep, self.lidar_dist
        race.session["euler"] = self.integrator.name == "Euler"
        self._apply(self._params)
        self._bind()

    def _bind(self) -> None:
        race = self._race
        self._advance = without_dispatch(kernels.advance, race)
        # A field of a record array takes longer to look up than to copy.
        self._cars = {field: race.cars[field] for field in race.cars.dtype.names or ()}
        self._scans, self._poses = race.observations["scan"], race.observations["pose"]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | dict.fromkeys(("_advance", "_cars", "_scans", "_poses"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _apply(self, params: list[Mapping[str, float]]) -> None:
        self._race.chassis[:] = [_chassis(each) for each in params]
        self._params, self._applied = params, [dict(each) for each in params]

    def reset(self, poses: ArrayLike) -> Stepped:
        """Puts the cars at rest on rows of x, y and yaw, and takes one step with no action."""
        poses = np.asarray(poses, float)
        if poses.shape != (self.num_agents, 3) or not np.isfinite(poses).all():
            raise BadInput(f"Give x, y and yaw for each of {self.num_agents} agents, not {poses}.")
        self._race.grid[:, :3] = poses
        kernels.start(self._race)
        seed_noise(self._race, secrets.randbits(64) if self.seed is None else int(self.seed))
        self.current_time = 0.0
        return self.step(np.zeros((self.num_agents, 2)))

    def step(self, action: ArrayLike) -> Stepped:
        """Takes a row of steering angle and speed for each car."""
        cars, rows = self._cars, np.asarray(action, float)[: self.num_agents]
        if rows.shape != (self.num_agents, 2) or any(map(math.isnan, rows.flat)):
            raise BadInput(
                f"Give steer and speed for each of {self.num_agents} agents, not {rows}."
            )
        # The gym reads the script's own dictionary, so a change to that takes effect.
        if self._params != self._applied:
            self._apply(self._params)
        cars["wanted_rad"][:], cars["wanted_m_s"][:] = rows[:, 0], rows[:, 1]
        self._advance(self._race)

        self.current_time += self.timestep
        self.lap_counts[:] = cars["laps"]
        finished = [laps >= LAPS for laps in cars["laps"].tolist()]
        for car in range(self.num_agents):
            if not finished[car]:
                self.lap_times[car] = self.current_time
        touching = [flags & CONTACT != 0 for flags in cars["flags"].tolist()]
        self.collisions = np.array(touching, float)
        # Lists of NumPy's floats, as in the gym: dividing by a speed of 0 is no error there.
        self.poses_x, self.poses_y, self.poses_theta = map(list, self._poses.T)
        observation = {
            "ego_idx": 0,  # as in the gym, whatever the keyword
            "scans": [self._scans[car].copy() for car in range(self.num_agents)],
            "poses_x": self.poses_x,
            "poses_y": self.poses_y,
            "poses_theta": self.poses_theta,
            "linear_vels_x": list(cars["speed_m_s"]),
            "linear_vels_y": [0.0] * self.num_agents,
            "ang_vels_z": list(cars["yaw_rate"]),
            "collisions": self.collisions,
            "lap_times": self.lap_times,
            "lap_counts": self.lap_counts,
        }
        done = touching[self.ego_idx] or all(finished)
        return observation, self.timestep, done, {"checkpoint_done": np.array(finished)}

    def update_map(self, map_path: PathLike, map_ext: str) -> None:
        """Takes the YAML's whole path. The cars are left at rest where they were."""
        self._set_up(str(Path(map_path).with_suffix("")), map_ext, self._poses)

    def update_params(self, params: Mapping[str, float], index: int = -1) -> None:
        """For one car, or with a negative index for all."""
        if index >= self.num_agents:
            raise IndexError(f"With {self.num_agents} agents there is no index {index}.")
        self._apply(
            [params if index < 0 or index == car else old for car, old in enumerate(self._params)]
        )

    def add_render_callback(self, callback: Callable[[Any], None]) -> None:
        """It is never called, since there is no pyglet window for it to draw on."""

    def render(self, mode: str = "human") -> NDArray[np.uint8] | None:
        if mode not in self.metadata["render.modes"]:
            raise BadInput(f"The render modes are human, human_fast and rgb_array, not {mode!r}.")
        if mode == "rgb_array":
            return np.array(self._camera.picture(self._race))
        warnings.warn("No window opens. render('rgb_array') gives a picture.", stacklevel=2)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def unwrapped(self) -> Self:
        return self

    @property
    def sim(self) -> _Simulator:
        """Scripts read the steering and slip angles from `sim.agents[i].state`."""
        cars = self._cars
        columns = [cars["x"], cars["y"], cars["steer_rad"], cars["speed_m_s"], self._poses[:, 2]]
        states = np.column_stack([*columns, cars["yaw_rate"], cars["slip_rad"]])
        states.flags.writeable = False
        return _Simulator(list(map(_Agent, states, self._params)))


def _chassis(params: Mapping[str, float]) -> tuple[float, ...]:
    """What is left out keeps its default. Each value must have its default's sign."""
    values = {name: float(params.get(name, default)) for name, default in PARAMS.items()}
    for name, value in values.items():
        if not (0 < value / PARAMS[name] < math.inf or (value == 0 and name == "h")):
            side = "above" if PARAMS[name] > 0 else "below"
            raise BadInput(f"The parameter {name} must be a number {side} 0, not {value:g}.")
    return tuple(values.values())


def _open_map(name: str, extension: str) -> Map:
    image = Path(name + extension).expanduser()
    if name in GYMS_MAPS and not image.is_file():
        image = _gyms_maps_folder(name) / image
    if image.is_file():
        return map_of(venues.open_venue(image, needs_loop=False))
    return map_of(get_discipline("f1tenth").load_venue(name))


def _gyms_maps_folder(name: str) -> Path:
    package = find_spec("f110_gym")
    if not (package and package.origin):
        raise BadInput(
            f"The map {name!r} comes with f1tenth_gym, which is not installed. Give its path, "
            f"as in map='f1tenth_gym/gym/f110_gym/envs/maps/{name}', or one of ours, like 'hall'."
        )
    return Path(package.origin).parent / "envs" / "maps"

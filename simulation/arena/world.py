"""Sets a match up on a floor, and presents it to the match loop."""

import numpy as np
from numpy.typing import NDArray

from simulation.arena import life, looks, sight, state
from simulation.arena.floor import Floor
from simulation.arena.rules import Rules
from simulation.arena.state import TICKS_PER_S, Arena
from simulation.camera.view import another_view, new_view
from simulation.pinning import world_step
from simulation.scoring.runs import LIFE_LEFT
from simulation.seats.codec import observation_size
from simulation.seeds import derive_seed
from simulation.world import Outcome


def new_arena(floor: Floor, rules: Rules, seed: int, seats: int) -> Arena:
    plan = floor.plan
    times_s = rules.life, plan.reward, plan.penalty, plan.respawn
    items = np.zeros(plan.pyramids + plan.cubes, state.ITEM)
    items["kind"] = [state.PYRAMID] * plan.pyramids + [state.CUBE] * plan.cubes
    meshes = [looks.ROBOT_MESH] * seats
    meshes += [looks.PYRAMID_MESH] * plan.pyramids + [looks.CUBE_MESH] * plan.cubes
    words = np.zeros((seats, -(-_sensor_bytes(rules) // 8)))
    arena = Arena(
        boxes=floor.boxes,
        spots=floor.spots,
        session=np.array(
            [(0, rules.ticks, *(round(each * TICKS_PER_S) for each in times_s))], state.SESSION
        ),
        draws=np.zeros(1, np.uint64),
        robots=np.zeros(seats, state.BODY),
        items=items,
        active=np.ones(seats, np.bool_),
        camera=new_view(
            [*meshes, looks.venue_mesh(plan)], looks.lens_of(rules), looks.light_of(plan)
        ),
        observations=words.view(np.uint8),
        words=words,
    )
    begin(arena, seed)
    return arena


def copy_of(arena: Arena) -> Arena:
    """It shares the arrays that never change, and is far quicker to make than a new one."""
    names = "session", "draws", "robots", "items", "active", "words"
    own = {name: getattr(arena, name).copy() for name in names}
    observations = own["words"].view(np.uint8)
    return arena._replace(**own, camera=another_view(arena.camera), observations=observations)


def images(arena: Arena) -> NDArray[np.uint8]:
    """What each robot last saw: seats x height x width x 3, in the arena's own memory."""
    (optics,) = arena.camera.optics
    pixels = arena.observations[:, state.LIFE_BYTES :][:, : 3 * len(arena.camera.canvas)]
    return pixels.reshape(-1, optics["height"], optics["width"], 3)


def begin(arena: Arena, seed: int) -> None:
    """Start a match, in arrays that may have held another."""
    arena.draws[0] = derive_seed(seed, "draws", bits=64)
    life.start(arena)
    sight.observe(arena)


def _sensor_bytes(rules: Rules) -> int:
    return observation_size(state.sensors(rules.image_width, rules.image_height))


def outcomes(arena: Arena) -> list[Outcome]:
    return [
        Outcome(
            score=int(robot["lived"]) / TICKS_PER_S,
            position=life.position_of(arena, seat),
            finished=bool(robot["state"] != state.FAILED),
            measures={
                "lived_s": int(robot["lived"]) / TICKS_PER_S,
                LIFE_LEFT: int(robot["life"]) / TICKS_PER_S,
                "pyramids": int(robot["pyramids"]),
                "cubes": int(robot["cubes"]),
            },
        )
        for seat, robot in enumerate(arena.robots)
    ]


class ArenaWorld:
    episode = 0

    def __init__(self, floor: Floor, rules: Rules, seed: int, seats: int) -> None:
        self.arena = arena = new_arena(floor, rules, seed, seats)
        self.active = arena.active
        self.frame_rows = seats + len(arena.items)
        self.observations = arena.observations[:, : _sensor_bytes(rules)]
        self.step = world_step(sight.step_and_draw, arena)

    def draw(self, frame: NDArray[np.int32]) -> None:
        life.draw(self.arena, frame)

    def retire(self, seat: int) -> None:
        robot = self.arena.robots[seat]
        robot["state"], robot["life"], self.active[seat] = state.FAILED, 0, False

    def state_bytes(self) -> bytes:
        return b"".join(
            a.tobytes() for a in (self.arena.robots, self.arena.items, self.arena.draws)
        )

    def outcomes(self) -> list[Outcome]:
        return outcomes(self.arena)

"""Drivers as the F1TENTH quick-start has them, which answer a scan with (speed, steer)."""

from math import tau
from typing import Any, NoReturn

import numpy as np

from simulation.f1tenth import gym_libraries
from simulation.seats.codec import InvalidAction, shown
from simulation.seats.conventions import Act, Convention


class _OdometryWithoutPose(dict[str, float]):
    def __missing__(self, key: str) -> NoReturn:
        is_withheld = str(key).startswith("pose_")
        raise KeyError(f"{key}: the rules of this match withhold the pose" if is_withheld else key)


def _odometry(obs: dict[str, Any]) -> dict[str, float]:
    """In NumPy's floats, as the gym gives them: dividing by a speed of 0 is no error there."""
    speed, sideways, yaw_rate = np.array([obs["speed"], 0.0, obs["yaw_rate"]])
    motion = {"linear_vel_x": speed, "linear_vel_y": sideways, "angular_vel_z": yaw_rate}
    if "pose" not in obs:
        return _OdometryWithoutPose(motion)
    x, y, yaw = obs["pose"]
    return {"pose_x": x, "pose_y": y, "pose_theta": yaw % tau, **motion}


def _action(method: str, answer: Any) -> dict[str, Any]:
    is_row = isinstance(answer, (tuple, list)) or (isinstance(answer, np.ndarray) and answer.ndim)
    if not is_row or len(answer) != 2:
        raise InvalidAction(f"{method} returned {shown(answer)}", "expected (speed, steer)")
    return {"speed": answer[0], "steer": answer[1]}


def _adapt(driver: Any) -> Act:
    def by_observation(obs: dict[str, Any]) -> dict[str, Any]:
        ranges = np.asarray(obs["scan"], float)
        answer = driver.process_observation(ranges=ranges, ego_odom=_odometry(obs))
        return _action("process_observation", answer)

    def by_lidar(obs: dict[str, Any]) -> dict[str, Any]:
        return _action("process_lidar", driver.process_lidar(np.asarray(obs["scan"], float)))

    return by_observation if hasattr(driver, "process_observation") else by_lidar


CONVENTION = Convention(("process_observation", "process_lidar"), _adapt, gym_libraries.provide)

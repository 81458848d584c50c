"""The controllers that a user names, as players."""

from simulation.discipline import Discipline
from simulation.training.policy import Player, Policy


def player_named(discipline: Discipline, name: str) -> Player:
    return Policy.of_sample(discipline, name.removeprefix("sample:")).player

"""Controllers as commands name them."""

from simulation.discipline import Discipline
from simulation.entry.model import Entry
from simulation.entry.reading import read_path, split_choice

SAMPLE = "sample:"


def entry_named(discipline: Discipline, controller: str) -> Entry:
    if controller.startswith(SAMPLE):
        return discipline.sample(controller.removeprefix(SAMPLE))
    return read_path(*split_choice(controller))

"""Controllers as commands name them."""

from simulation.discipline import Discipline
from simulation.entry.model import Entry
from simulation.entry.reading import read_path, split_choice
from simulation.samples import SAMPLE_PREFIX


def entry_named(discipline: Discipline, controller: str) -> Entry:
    if controller.startswith(SAMPLE_PREFIX):
        return discipline.sample(controller.removeprefix(SAMPLE_PREFIX))
    return read_path(*split_choice(controller))

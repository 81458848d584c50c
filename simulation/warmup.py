"""Takes every discipline through a short match, which compiles or loads all its kernels."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.match import play
from simulation.registry import discipline_names, get_discipline
from simulation.results import MatchSpec
from simulation.seats.base import Briefing, Seat
from simulation.seats.trusted import TrustedSeat


def warm_up(make_seat: Callable[[Entry], Seat]) -> None:
    for discipline in map(get_discipline, discipline_names()):
        venue = discipline.load_venue(discipline.venue_names()[0])
        spec = MatchSpec(discipline.name, venue, discipline.check_rules({}), 0, ("idle",))
        play(spec, [make_seat(discipline.sample("idle"))], replay=BytesIO())
        with suppress(BadInput):  # not every discipline has one
            discipline.dialect(Briefing(discipline.sensors({}), discipline.controls, (), seed=0))


def warm_up_environments() -> None:
    from simulation.learning.batch import Batch, Options
    from simulation.learning.task import task_for

    for discipline in map(get_discipline, discipline_names()):
        if (discipline.folder / "learning.py").exists():
            venue = discipline.load_venue(discipline.ordinary_venue)
            task = task_for(discipline, venue, discipline.rules({}), seats=1)
            Batch([task], Options(), discipline.seat_setup({}))


def warm_up_training() -> None:
    from simulation.training.method import Job

    for discipline in map(get_discipline, discipline_names()):
        for method in discipline.methods().values():
            venues = (discipline.load_venue(discipline.ordinary_venue),)
            settings = method.settings_model(**method.briefest)
            method.train(Job(venues, discipline.rules({}), settings, 0, 1, lambda share: None))


if __name__ == "__main__":
    warm_up(TrustedSeat)
    warm_up_environments()
    warm_up_training()

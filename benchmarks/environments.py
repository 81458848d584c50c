"""Gymnasium's targets, on the table's jobs: one environment, and batches on one core and two."""

from benchmarks.report import Figure, on_cores
from benchmarks.table.cases import ARENA, CIRCUIT
from benchmarks.table.environments import VECTOR_STEPS, single, vector
from benchmarks.table.meter import Meter

ROUNDS = 3


def _seconds(job, case, size):
    meters = [Meter() for _ in range(ROUNDS)]
    for meter in meters:
        job(case.name, size, meter, None)
    return min(meter.cost.seconds for meter in meters)


def environments():
    for case, alone, per_core, batches in (
        # Eight steps are too little work to share.
        (CIRCUIT, 100_000, 300_000, ((1, 8), (1, 64), (1, 1024), (2, 64), (2, 1024))),
        (ARENA, 50_000, 50_000, ((1, 64),)),
    ):
        rate = case.ticks / _seconds(single, case, case.ticks)
        yield Figure(f"{case.title}: one environment", rate, "steps/s", (">=", alone))
        for cores, count in batches:
            with on_cores(cores):
                rate = count * VECTOR_STEPS / _seconds(vector, case, count)
            name = f"{case.title}: {count:,} at once, cores: {cores}"
            yield Figure(name, rate, "steps/s", (">=", per_core * cores))

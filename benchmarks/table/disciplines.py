"""Each discipline through each interface."""

from functools import partial

from benchmarks.table import environments, matches, rivals, sites, training
from benchmarks.table.cases import CASES, CIRCUIT, RACETRACK
from benchmarks.table.rows import Row


def _rows(case):
    def row(interface, job, size, peer=None, cores=1, **options):
        job = partial(job, case.name, **options)
        return Row(f"{case.title}: {interface}", job, *size, peer=peer, cores=cores)

    match, steps = case.match_size, (case.ticks, "steps")
    yield row("site", sites.click_to_result, match, cores=2)
    yield row("API", sites.upload_to_result, match, cores=2)
    yield row("command", matches.command, match, rivals.of(case, "whole"))
    yield row("sandboxed seat", matches.seated, match, rivals.of(case, "driven"))
    yield row("trusted seat", matches.seated, match, rivals.of(case, "driven"), trusted=True)
    if case is CIRCUIT:
        yield row("SCR", matches.scr, match, rivals.of(case, "driven"))
    yield row("Gymnasium, single", environments.single, steps, rivals.of(case, "bare"))
    yield row("Gymnasium, vector", environments.vector, (64, "environments"), cores=2)
    for run in training.RUNS[case.name]:
        size, peer = (run.size, run.counted), rivals.of_training(case)
        yield row(f"training, `{run.method}`", training.command, size, peer, run=run)
    if case is RACETRACK:
        size = 3, "tracks"
        yield row("training, value iteration", training.solving, size, rivals.VALUE_ITERATION)


ROWS = [row for case in CASES.values() for row in _rows(case)]

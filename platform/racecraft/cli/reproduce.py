"""`racecraft reproduce`: a paper's experiment, with its figures beside ours."""

from typing import Any

import click

from racecraft.cli.shared.long_runs import NarrowingHelp, job_options, watched, write_settings
from racecraft.cli.shared.output import echo, echo_json, echo_table


class _ListingExperiments(NarrowingHelp):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from racecraft.local.experiments import experiments

        known = {name: experiment for name, (_, experiment) in experiments().items()}
        for name in self.named(ctx, known) or known:
            write_settings(formatter, name, known[name])


@click.command("reproduce", cls=_ListingExperiments)
@click.argument("experiment")
@click.argument("venues", metavar="[VENUE]...", nargs=-1)
@click.option("--out", default=".", metavar="DIR", help="Where its figures go.")
@job_options("figures", "experiment")
def command(
    experiment: str,
    venues: tuple[str, ...],
    out: str,
    seed: int,
    workers: int | None,
    given: dict[str, Any],
    as_json: bool,
) -> None:
    """Repeat a paper's experiment, beside its own figures.

    EXPERIMENT is one of those listed below. If a run is broken off, the same command resumes it.

    \b
    Example:
      racecraft reproduce woxbot --out results
    """
    from racecraft.local.experiments import reproduce_and_write

    with watched(experiment) as watcher:
        done = reproduce_and_write(experiment, venues, out, seed, workers, given, watcher)
    if as_json:
        echo_json(done.as_json())
        return
    for table in done.tables:
        echo(table.title)
        echo_table(table.rows)
        if table.note:
            echo(table.note)
        echo()
    echo(f"Took {done.wall_seconds:.1f} s. Wrote {', '.join(map(str, done.files))}.")

"""`racecraft reproduce`: a paper's experiment, with its figures beside ours."""

from typing import Any

import click

from racecraft.cli.long_runs import NarrowingHelp, shown_progress, write_settings
from racecraft.cli.options import echo_json, echo_table, json_option, printable, setting_option


class _ListingExperiments(NarrowingHelp):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from racecraft.local.experiments import experiments

        known = {name: experiment for name, (_, experiment) in experiments().items()}
        for name in self.named(ctx, known) or known:
            write_settings(formatter, name, known[name])


@click.command("reproduce", cls=_ListingExperiments)
@click.argument("experiment")
@click.argument("venues", metavar="[VENUE]...", nargs=-1)
@click.option("--out", default=".", metavar="DIR", help="For its figures. By default, here.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same figures.")
@click.option("--workers", type=int, help="How many cores to use. By default, all.")
@setting_option("given", "NAME=VALUE", "Set one of the experiment's settings, or a rule.")
@json_option
def command(
    experiment: str,
    venues: tuple[str, ...],
    out: str,
    seed: int,
    workers: int | None,
    given: dict[str, Any],
    as_json: bool,
) -> None:
    """Repeat a paper's experiment, and print its figures beside ours.

    EXPERIMENT is one of those listed below. If a run is broken off, the same command resumes it.

    \b
    Example:
      racecraft reproduce woxbot --out results
    """
    from racecraft.local.experiments import reproduce_and_write

    with shown_progress(experiment) as watcher:
        done = reproduce_and_write(experiment, venues, out, seed, workers, given, watcher)
    if as_json:
        echo_json(done.as_json())
        return
    for table in done.tables:
        click.echo(printable(table.title))
        echo_table([list(row) for row in table.rows])
        click.echo(printable(table.note) + "\n" if table.note else "")
    click.echo(f"Took {done.wall_seconds:.1f} s. Wrote {', '.join(map(str, done.files))}.")

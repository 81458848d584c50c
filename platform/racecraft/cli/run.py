"""`racecraft run`: one match on this machine."""

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.options import echo_json, echo_table, json_option, set_option
from simulation.errors import SandboxUnavailable

if TYPE_CHECKING:
    from simulation.results import MatchResult

LONGEST_LIST = 5


class _ListingRules(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from simulation.registry import discipline_names, get_discipline

        for name in discipline_names():
            with formatter.section(f"Rules of {name}"):
                formatter.write_dl(list(get_discipline(name).describe_rules().items()))


@click.command("run", cls=_ListingRules)
@click.argument("discipline")
@click.argument("venue")
@click.argument("controllers", metavar="CONTROLLER...", nargs=-1, required=True)
@click.option("--ticks", type=int, help="Stop after this many ticks.")
@click.option("--laps", type=int, help="Race this many laps.")
@click.option("--seed", type=int, default=0, show_default=True, help="Varies the start and noise.")
@set_option
@click.option("--trusted", is_flag=True, help="Run in this process, with no sandbox or limits.")
@click.option("--replay", metavar="FILE", help="Write the match's replay here.")
@json_option
def command(
    discipline: str,
    venue: str,
    controllers: tuple[str, ...],
    ticks: int | None,
    laps: int | None,
    seed: int,
    rules: dict[str, Any],
    trusted: bool,
    replay: str | None,
    as_json: bool,
) -> None:
    """Play one match, in the sandbox.

    VENUE is a name from `racecraft list` or a file. A CONTROLLER is a Python file, a folder, a zip
    or sample:NAME. What controllers print goes to standard error.

    \b
    Example:
      racecraft run circuit parkland driver.py sample:fast --laps 3 --replay race.replay
    """
    from racecraft.local import run
    from simulation.registry import get_discipline

    rules |= {
        name: value for name, value in (("ticks", ticks), ("laps", laps)) if value is not None
    }
    chosen = get_discipline(discipline)
    rules = chosen.rules(rules)
    try:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            match = run(
                discipline, venue, *controllers, seed=seed, trusted=trusted, replay=replay, **rules
            )
    except SandboxUnavailable as error:
        raise SandboxUnavailable(f"{error} To run code that you trust, add --trusted.") from error

    for result in match.results:
        if result.report.output:
            click.echo(f"--- {result.name} ---\n{_printable(result.report.output)}", err=True)
    if as_json:
        echo_json(match.as_json())
    else:
        _echo_results(match, chosen.score_unit)


def _echo_results(match: "MatchResult", score_unit: str) -> None:
    ranked = sorted(match.results, key=lambda result: result.outcome.position)
    measures = list(ranked[0].outcome.measures)
    rows = [["#", "controller", "status", f"score ({score_unit})", *measures]]
    for result in ranked:
        outcome = result.outcome
        values = [outcome.position, result.name, result.status, outcome.score]
        rows.append([_cell(value) for value in (*values, *outcome.measures.values())])
    echo_table(rows)
    for result in ranked:
        if result.detail:
            click.echo(f"{result.name}: {_printable(result.detail)}")
    click.echo(
        f"{match.ticks:,} ticks, {match.sim_seconds:g} s simulated in {match.wall_seconds:.2f} s. "
        f"Digest {match.digest}"
    )


def _cell(value: object) -> str:
    if isinstance(value, list):
        more = ["..."] if len(value) > LONGEST_LIST else []
        return " ".join([*map(_cell, value[:LONGEST_LIST]), *more]) or "-"
    if isinstance(value, float):
        return f"{value:.2f}"
    return "-" if value is None else str(value)


def _printable(text: str) -> str:
    """A stranger's controller must not send commands to the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text.rstrip())

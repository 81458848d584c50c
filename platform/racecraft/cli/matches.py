"""Options and output of the commands that play a match."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from racecraft.cli.options import echo_json, echo_table, json_option, printable, set_option
from simulation.errors import SandboxUnavailable
from simulation.names import counted

if TYPE_CHECKING:
    from simulation.results import MatchResult

F = TypeVar("F", bound=Callable[..., Any])

LONGEST_LIST = 5
LONGEST_BAR = 40

trusted_option = click.option(
    "--trusted", is_flag=True, help="Run Python controllers in this process, unsandboxed."
)


@contextmanager
def suggesting_trust() -> Iterator[None]:
    try:
        yield
    except SandboxUnavailable as error:
        raise SandboxUnavailable(f"{error} To run code that you trust, add --trusted.") from error


class ListingRules(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from simulation.registry import discipline_names, get_discipline

        for name in discipline_names():
            with formatter.section(f"Rules of {name}"):
                formatter.write_dl(list(get_discipline(name).describe_rules().items()))


def match_options(command: F) -> F:
    options = [
        click.option("--ticks", type=int, help="Stop after this many ticks."),
        click.option("--laps", type=int, help="Race this many laps."),
        click.option("--seed", default=0, show_default=True, help="Varies the start and noise."),
        set_option,
        click.option("--replay", metavar="FILE", help="Write the match's replay here."),
        json_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def with_length(rules: dict[str, Any], ticks: int | None, laps: int | None) -> dict[str, Any]:
    length = {"ticks": ticks, "laps": laps}
    return rules | {name: value for name, value in length.items() if value is not None}


def echo_match(match: "MatchResult", score_unit: str, *, as_json: bool) -> None:
    for result in match.results:
        if result.report.output:
            click.echo(f"--- {result.name} ---\n{printable(result.report.output)}", err=True)
    if as_json:
        echo_json(match.as_json())
    else:
        _echo_results(match, score_unit)


def _echo_results(match: "MatchResult", score_unit: str) -> None:
    from simulation.scoring.runs import LEARNING_CURVE

    ranked = sorted(match.results, key=lambda result: result.outcome.position)
    measures = [name for name in ranked[0].outcome.measures if name != LEARNING_CURVE]
    rows = [["#", "controller", "status", f"score ({score_unit})", *measures]]
    for result in ranked:
        outcome = result.outcome
        values = [outcome.position, result.name, result.status, outcome.score]
        rows.append([_cell(value) for value in (*values, *map(outcome.measures.get, measures))])
    _echo_curve(ranked[0].outcome.measures.get(LEARNING_CURVE, []), score_unit)
    echo_table(rows)
    for result in ranked:
        if result.detail:
            click.echo(f"{result.name}: {printable(result.detail)}")
    if match.was_stopped:
        click.echo("The match was stopped before its end.")
    click.echo(
        f"{counted(match.ticks, 'tick')}, {match.sim_seconds:g} s simulated "
        f"in {match.wall_seconds:.2f} s. Digest {match.digest}"
    )


def _echo_curve(scores: list[float], score_unit: str) -> None:
    from simulation.schooling.rules import CURVE_POINTS

    if not scores:
        return
    most = max(*scores, 1)
    rows = [
        [f"{point / CURVE_POINTS:4.0%}", f"{score:9.2f}", "#" * round(LONGEST_BAR * score / most)]
        for point, score in enumerate(scores, 1)
    ]
    echo_table([["budget", f"learning curve ({score_unit})", ""], *rows])
    click.echo()


def _cell(value: object) -> str:
    if isinstance(value, list):
        more = ["..."] if len(value) > LONGEST_LIST else []
        return " ".join([*map(_cell, value[:LONGEST_LIST]), *more]) or "-"
    if isinstance(value, float):
        return f"{value:.2f}"
    return "-" if value is None else str(value)

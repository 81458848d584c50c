"""Options and output of the commands that play a match."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.shared.options import json_option, rules_option, together
from racecraft.cli.shared.output import echo, echo_json, echo_table, remark
from racecraft.cli.shared.progress import Progress, simulating
from simulation.errors import SandboxUnavailable
from simulation.names import counted

if TYPE_CHECKING:
    from simulation.match import Observer
    from simulation.results import Failure, MatchResult, Presentation

LONGEST_BAR = 40

trusted_option = click.option(
    "--trusted", is_flag=True, help="Run Python controllers in this process, unsandboxed."
)
match_options = together(
    click.option("--ticks", type=int, metavar="N", help="Stop after this many ticks."),
    click.option("--laps", type=int, metavar="N", help="Race this many laps."),
    click.option("--seed", default=0, metavar="N", help="Varies the start and noise."),
    rules_option,
    click.option("--replay", metavar="FILE", help="Write the match's replay here."),
    json_option,
)


@contextmanager
def suggesting_trust() -> Iterator[None]:
    try:
        yield
    except SandboxUnavailable as error:
        raise SandboxUnavailable(f"{error} To run code that you trust, add --trusted.") from error


class Onlooker:
    """Shows how far a match has come, and passes it on to the `window` that airs it, if any."""

    def __init__(self, progress: Progress, job: str, window: "Observer | None") -> None:
        self._progress, self._job, self._window = progress, job, window
        self._frames = 0

    def begin(self, presentation: "Presentation") -> None:
        if self._window:
            self._window.begin(presentation)

    def frames(self, frames: Any) -> None:
        self._frames += len(frames)
        self._progress.show(self._job, f"tick {self._frames - 1:,}")
        if self._window:
            self._window.frames(frames)

    def failed(self, failure: "Failure") -> None:
        if self._window:
            self._window.failed(failure)

    def learning(self) -> None:
        self._progress.show("Learning")


@contextmanager
def playing(
    job: str, *, trusted: bool, is_quiet: bool, window: "Observer | None" = None
) -> Iterator[Onlooker]:
    """`is_quiet` keeps what a trusted controller prints out of standard output."""
    with (
        suggesting_trust(),
        redirect_stdout(sys.stderr if is_quiet else sys.stdout),
        simulating(is_printing=trusted) as progress,
    ):
        progress.show("Starting the controllers")
        yield Onlooker(progress, job, window)


class ListingRules(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from simulation.registry import discipline_names, get_discipline

        for name in discipline_names():
            with formatter.section(f"Rules of {name}"):
                formatter.write_dl(list(get_discipline(name).describe_rules().items()))


def with_length(rules: dict[str, Any], ticks: int | None, laps: int | None) -> dict[str, Any]:
    length = {"ticks": ticks, "laps": laps}
    return rules | {name: value for name, value in length.items() if value is not None}


def echo_match(match: "MatchResult", score_unit: str, *, as_json: bool) -> None:
    for result in match.results:
        if result.report.output:
            remark(f"--- {result.name} ---\n{result.report.output}")
    if as_json:
        echo_json(match.as_json())
    else:
        _echo_results(match, score_unit)


def _echo_results(match: "MatchResult", score_unit: str) -> None:
    from simulation.scoring.runs import LEARNING_CURVE

    ranked = sorted(match.results, key=lambda result: result.outcome.position)
    measures = [name for name in ranked[0].outcome.measures if name != LEARNING_CURVE]
    rows: list[list[object]] = [["#", "controller", "status", f"score ({score_unit})", *measures]]
    for result in ranked:
        outcome = result.outcome
        values = [outcome.position, result.name, result.status, outcome.score]
        rows.append([*values, *map(outcome.measures.get, measures)])
    _echo_curve(ranked[0].outcome.measures.get(LEARNING_CURVE, []), score_unit)
    echo_table(rows)
    for result in ranked:
        if result.detail:
            echo(f"{result.name}: {result.detail}")
    if match.was_stopped:
        echo("The match was stopped before its end.")
    echo(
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
    echo()

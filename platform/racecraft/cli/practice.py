"""`racecraft practice`: a competition's practice runs, on this machine."""

import sys
from contextlib import redirect_stdout

import click

from racecraft import kit
from racecraft.cli.classes import ask_for_class
from racecraft.cli.matches import suggesting_trust, trusted_option
from racecraft.cli.options import (
    echo_json,
    echo_table,
    json_option,
    printable,
    run_label,
    with_measures,
)
from simulation.errors import BadInput
from simulation.seats.base import Undecided


@click.command("practice")
@click.argument("controller", metavar="[PATH]", default=".")
@trusted_option
@json_option
def command(controller: str, trusted: bool, as_json: bool) -> None:
    """Play a starter kit's practice runs, as its site will.

    PATH is the kit's folder, or a controller in it. Left out, it is the current folder.
    PATH:CLASS names one of its classes.

    \b
    Example:
      racecraft practice my-driver
    """
    from racecraft.local.matches import line_up
    from simulation.entry.naming import SAMPLE
    from simulation.entry.reading import split_choice
    from simulation.match import play
    from simulation.registry import get_discipline

    path = split_choice(controller)[0]
    if not path.exists():
        raise BadInput(f"There is no file or folder {path}.")
    plan = kit.plan_beside(path)
    if not plan:
        raise BadInput(f"{kit.kit_folder(path).absolute()} holds no kit. {kit.how_to_fetch()}")
    chosen = get_discipline(plan.discipline)
    if plan.engine_version != chosen.engine_version:
        raise BadInput(
            f"The kit is for engine version {plan.engine_version}, and this is version "
            f"{chosen.engine_version}. Install the site's Racecraft, and fetch the kit again. "
            f"{kit.how_to_fetch(plan.competition)}"
        )
    rows, played, unit = [], [], ""

    def ask_once(undecided: Undecided, path: str) -> str:
        nonlocal controller
        choice = ask_for_class(undecided, path)
        controller = f"{path}:{choice}"
        return choice

    for each in plan.runs:
        venue = (kit.kit_folder(path) / kit.FOLDER / each.file).absolute()
        with suggesting_trust(), redirect_stdout(sys.stderr):
            spec, seats = line_up(
                chosen.name,
                venue,
                [controller, SAMPLE + each.opponent] if each.opponent else [controller],
                each.rules,
                each.seed,
                trusted,
                plan.limits,
                ask_once,
            )
            match = play(spec, seats)
        result, number = match.results[0], str(each.repeat + 1)
        if said := "\n".join(filter(None, [result.report.output, result.detail])):
            click.echo(printable(f"--- {each.venue}, run {number} ---\n{said}"), err=True)
        score = f"{result.outcome.score:.2f}"
        unit = chosen.at(spec.venue).score_unit
        rows.append(
            [
                each.venue,
                run_label(each.repeat, each.opponent),
                result.status,
                score,
                match.digest[:16],
            ]
        )
        played.append(each.model_dump() | result.as_json() | {"digest": match.digest})
    if as_json:
        echo_json({"competition": plan.competition, "practice": played})
    else:
        headings = ["venue", "run", "status", f"score ({unit})", "digest"]
        echo_table(with_measures([headings, *rows], played))

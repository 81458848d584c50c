"""`racecraft practice`: a competition's practice runs, on this machine."""

import click

from racecraft import kit
from racecraft.cli.shared.classes import ask_for_class
from racecraft.cli.shared.matches import playing, trusted_option
from racecraft.cli.shared.options import json_option
from racecraft.cli.shared.output import echo_json, remark
from racecraft.cli.shared.practice_table import PracticeRow, echo_practice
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
    from simulation.entry.reading import split_choice
    from simulation.match import play
    from simulation.registry import get_discipline
    from simulation.samples import SAMPLE_PREFIX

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

    for place, each in enumerate(plan.runs, 1):
        venue = (kit.kit_folder(path) / kit.FOLDER / each.file).absolute()
        job = f"Run {place} of {len(plan.runs)}"
        with playing(job, trusted=trusted, is_quiet=True) as onlooker:
            spec, seats = line_up(
                chosen.name,
                venue,
                [controller, SAMPLE_PREFIX + each.opponent] if each.opponent else [controller],
                each.rules,
                each.seed,
                trusted,
                plan.limits,
                ask_once,
            )
            match = play(spec, seats, observer=onlooker, check=onlooker.learning)
        result, number = match.results[0], str(each.repeat + 1)
        if said := "\n".join(filter(None, [result.report.output, result.detail])):
            remark(f"--- {each.venue}, run {number} ---\n{said}")
        unit, outcome = chosen.at(spec.venue).score_unit, result.outcome
        about = each.venue, each.repeat, each.opponent, result.status
        rows.append(PracticeRow(*about, outcome.score, outcome.measures, match.digest[:16]))
        played.append(each.model_dump() | result.as_json() | {"digest": match.digest})
    if as_json:
        echo_json({"competition": plan.competition, "practice": played})
    else:
        echo_practice(rows, unit, "digest")

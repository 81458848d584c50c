"""`racecraft list`: what ships with each discipline."""

import click

from racecraft.cli.shared.options import json_option
from racecraft.cli.shared.output import echo, echo_json, echo_table


@click.command("list")
@click.argument("only", metavar="[DISCIPLINE]", required=False)
@json_option
def command(only: str | None, as_json: bool) -> None:
    """List the disciplines, venues, samples and training methods.

    \b
    Examples:
      racecraft list
      racecraft list soccer --json
    """
    from simulation.registry import discipline_names, get_discipline

    listing = {
        discipline.name: {
            "venues": discipline.venue_names(),
            "samples": discipline.sample_names(),
            "learners": discipline.learner_names(),
            "methods": list(discipline.methods()),
        }
        for discipline in map(get_discipline, [only] if only else discipline_names())
    }
    if as_json:
        echo_json(listing)
        return
    for name, kinds in listing.items():
        echo(name)
        echo_table([[f"  {kind}", ", ".join(names)] for kind, names in kinds.items() if names])

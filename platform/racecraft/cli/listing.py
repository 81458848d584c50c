"""`racecraft list`: what ships with each discipline."""

import click

from racecraft.cli.options import echo_json, echo_table, json_option


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the disciplines, venues, samples and training methods.

    \b
    Example:
      racecraft list --json
    """
    from simulation.registry import discipline_names, get_discipline

    listing = {
        discipline.name: {
            "venues": discipline.venue_names(),
            "samples": discipline.sample_names(),
            "learners": discipline.learner_names(),
            "methods": list(discipline.methods()),
        }
        for discipline in map(get_discipline, discipline_names())
    }
    if as_json:
        echo_json(listing)
        return
    for name, kinds in listing.items():
        click.echo(name)
        echo_table([[f"  {kind}", ", ".join(names)] for kind, names in kinds.items() if names])

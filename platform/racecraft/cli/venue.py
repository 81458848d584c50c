"""`racecraft venue`: check a venue, and describe or draw it."""

import click

from racecraft.cli.shared.options import json_option, rules_option
from racecraft.cli.shared.output import echo_json, echo_table
from simulation.errors import BadInput


@click.command("venue")
@click.argument("discipline")
@click.argument("venue")
@rules_option
@click.option("--png", metavar="FILE", help="Draw the venue into this file.")
@json_option
def command(
    discipline: str, venue: str, rules: dict[str, str], png: str | None, as_json: bool
) -> None:
    """Check a venue, and describe or draw it.

    VENUE is a name from `racecraft list`, generated:SEED or a file.

    \b
    Examples:
      racecraft venue circuit harbour --png harbour.png
      racecraft venue circuit generated:7
    """
    from simulation.registry import get_discipline

    chosen = get_discipline(discipline)
    all_rules = chosen.rules(rules)
    loaded = chosen.load_venue(venue)
    facts = {"name": loaded.name, **chosen.venue_facts(loaded, all_rules)}
    if png is not None:
        try:
            chosen.venue_picture(loaded).save(png, format="PNG")
        except OSError as error:
            raise BadInput(f"{png} cannot be written: {error.strerror}.") from error
    if as_json:
        echo_json(facts)
    else:
        echo_table([[name, str(value)] for name, value in facts.items()])

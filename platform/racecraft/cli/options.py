"""Options and output that several commands share."""

import json
from typing import Any

import click


def _to_rules(_: click.Context, __: click.Parameter, settings: tuple[str, ...]) -> dict[str, str]:
    rules = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"{setting!r} has no value. Write it as {setting}=VALUE.")
        rules[name.strip()] = value.strip()
    return rules


def setting_option(name: str, metavar: str, purpose: str) -> Any:
    return click.option(
        "--set",
        name,
        multiple=True,
        metavar=metavar,
        callback=_to_rules,
        help=f"{purpose} May be repeated.",
    )


set_option = setting_option("rules", "RULE=VALUE", "Set a rule.")
site_option = click.option(
    "--site", "address", metavar="URL", help="The site, if not that of the kit or the latest login."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value))


def printable(text: str) -> str:
    """A stranger's controller, track or replay must not send commands to the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text.rstrip())


def run_label(repeat: int, opponent: str) -> str:
    return f"{repeat + 1} against {opponent}" if opponent else str(repeat + 1)


def with_measures(rows: list[list[str]], measures: list[dict[str, Any]]) -> list[list[str]]:
    """Adds, before the last column, what tells runs apart where their scores do not."""
    for name, heading in (
        ("finish_time_s", "time (s)"),
        ("gap", "gap"),
        ("goals_against", "against"),
    ):
        values = [each.get(name) for each in measures]
        cells = [f"{value:.2f}" if isinstance(value, int | float) else "-" for value in values]
        if set(cells) - {"-"}:
            pairs = zip(rows, [heading, *cells], strict=True)
            rows = [[*row[:-1], cell, row[-1]] for row, cell in pairs]
    return rows


def echo_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(printable("  ".join(map(str.ljust, row, widths))))

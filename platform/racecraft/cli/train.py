"""`racecraft train`: make an entry by one of a discipline's methods."""

import sys
from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.options import echo_json, echo_table, json_option, printable, setting_option

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

    from racecraft.training import Written

BAR_STEPS = 1000


class _ListingMethods(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from simulation.registry import discipline_names, get_discipline

        for discipline in map(get_discipline, discipline_names()):
            for name, method in discipline.methods().items():
                with formatter.section(f"Settings of {discipline.name} --method {name}"):
                    formatter.write_text(method.summary)
                    fields = method.settings_model.model_fields
                    formatter.write_dl([(name, _described(fields[name])) for name in fields])
            if discipline.methods():
                with formatter.section(f"Rules of {discipline.name}"):
                    formatter.write_dl(list(discipline.describe_rules().items()))


def _described(field: "FieldInfo") -> str:
    default = "" if field.default is None else f"  [default: {str(field.default).lower()}]"
    return f"{field.description}{default}"


@click.command("train", cls=_ListingMethods)
@click.argument("discipline")
@click.argument("venues", metavar="VENUE...", nargs=-1, required=True)
@click.option("--method", required=True, metavar="NAME", help="One of those listed below.")
@click.option("--out", required=True, metavar="FILE", help="A .py file, a .zip or a folder.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same entry.")
@click.option("--workers", type=int, help="How many cores to use. By default, all.")
@setting_option("given", "NAME=VALUE", "Set one of the method's settings, or a rule.")
@json_option
def command(
    discipline: str,
    venues: tuple[str, ...],
    method: str,
    out: str,
    seed: int,
    workers: int | None,
    given: dict[str, Any],
    as_json: bool,
) -> None:
    """Train a controller, and write it with its learning curve.

    VENUE is a name from `racecraft list` or a file. The curve goes beside the entry, as
    NAME.curve.csv and NAME.curve.png.

    \b
    Example:
      racecraft train racetrack hairpin --method q-learning --out driver.py --set crash=restart
    """
    from racecraft.training import train_and_write

    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=BAR_STEPS, label="Training", file=sys.stderr, hidden=hidden
    ) as bar:

        def show(share: float) -> None:
            bar.update(round(share * BAR_STEPS) - bar.pos)

        written = train_and_write(discipline, venues, method, out, seed, workers, given, show)
    for warning in written.warnings:
        click.echo(printable(warning), err=True)
    if as_json:
        echo_json(written.as_json())
    else:
        _echo(written)


def _echo(written: "Written") -> None:
    rows = [[name.replace("_", " ") for name in written.venues[0]]]
    rows += [
        [f"{value:.4f}" if isinstance(value, float) else str(value) for value in venue.values()]
        for venue in written.venues
    ]
    echo_table(rows)
    click.echo(f"\nSimulated {written.ticks:,} ticks in {written.wall_seconds:.1f} s.")
    paths = {"Entry": written.out, "Curve": written.curve_csv, "Picture": written.curve_png}
    echo_table([[name, str(path)] for name, path in paths.items()])

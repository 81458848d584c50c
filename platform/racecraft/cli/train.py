"""`racecraft train`: make an entry by one of a discipline's methods."""

from typing import TYPE_CHECKING, Any

import click

from racecraft.cli.shared.long_runs import NarrowingHelp, job_options, watched, write_settings
from racecraft.cli.shared.output import echo, echo_json, echo_table, remark

if TYPE_CHECKING:
    from racecraft.local.training import Written
    from simulation.training.method import Method


class _ListingMethods(NarrowingHelp):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from simulation.registry import discipline_names, get_discipline
        from simulation.schooling.rules import without_learning
        from simulation.training.settings import SearchSettings

        everyone = discipline_names()
        disciplines = list(map(get_discipline, self.named(ctx, everyone) or everyone))
        is_detailed = any(self.named(ctx, each.methods()) for each in disciplines)
        for discipline in disciplines:
            methods, rules = discipline.methods(), without_learning(discipline.describe_rules())
            if chosen := self.named(ctx, methods):
                for name in chosen:
                    write_settings(formatter, f"{discipline.name} --method {name}", methods[name])
                with formatter.section(f"Rules of {discipline.name}"):
                    formatter.write_dl(list(rules.items()))
            elif not is_detailed:
                with formatter.section(f"Methods of {discipline.name}"):
                    formatter.write_dl([(name, _in_brief(methods[name])) for name in methods])
                    formatter.write_text(f"Rules: {', '.join(rules)}.")
        if not is_detailed:
            formatter.write_paragraph()
            formatter.write_text(
                f"A search has the settings {', '.join(SearchSettings.model_fields)}. For the "
                "meanings and defaults of all, name a method: "
                "racecraft train circuit --method neat --help"
            )


def _in_brief(method: "Method") -> str:
    from simulation.training.settings import SearchSettings

    is_search = issubclass(method.settings_model, SearchSettings)
    shared = SearchSettings.model_fields if is_search else {}
    own = ", ".join(name for name in method.settings_model.model_fields if name not in shared)
    settings = ", ".join(filter(None, ["a search's" if is_search else "", own]))
    return f"{method.summary} Settings: {settings}."


@click.command("train", cls=_ListingMethods)
@click.argument("discipline")
@click.argument("venues", metavar="VENUE...", nargs=-1, required=True)
@click.option("--method", required=True, metavar="NAME", help="One of those listed below.")
@click.option("--out", required=True, metavar="FILE", help="A .py file, a .zip or a folder.")
@job_options("entry", "method")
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
    NAME.curve.csv and NAME.curve.png. If a run is broken off, the same command resumes it.

    \b
    Examples:
      racecraft train circuit parkland quarry --method neat --out driver.py
      racecraft train racetrack hairpin --method q-learning --out driver.py --set crash=restart
    """
    from racecraft.local.training import train_and_write

    with watched("Training") as watcher:
        written = train_and_write(discipline, venues, method, out, seed, workers, given, watcher)
    for warning in written.warnings:
        remark(warning)
    if as_json:
        echo_json(written.as_json())
    else:
        _echo(written)


def _echo(written: "Written") -> None:
    names = [name for name, value in written.venues[0].items() if not isinstance(value, list)]
    rows: list[list[object]] = [[name.replace("_", " ") for name in names]]
    rows += [[_cell(venue, name) for name in names] for venue in written.venues]
    echo_table(rows, decimals=4)
    echo(f"\nSimulated {written.ticks:,} ticks in {written.wall_seconds:.1f} s.")
    paths = {"Entry": written.out, "Curve": written.curve_csv, "Picture": written.curve_png}
    echo_table([[name, str(path)] for name, path in paths.items()])


def _cell(figures: dict[str, Any], name: str) -> object:
    return "did not finish" if name == "score" and figures["unfinished"] else figures[name]

"""`racecraft new`: write a working driver to start from."""

import os
import shlex
from pathlib import Path

import click

from simulation.errors import BadInput

_SPELLINGS = {"c++": "cpp", "py": "python"}


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path), default="driver")
@click.option("--language", default="python", metavar="python|cpp|java", show_default=True)
@click.option("--discipline", default="circuit", metavar="NAME", show_default=True)
def command(folder: Path, language: str, discipline: str) -> None:
    """Write a working driver to start from.

    It goes into FOLDER, which is "driver" unless given. No file is ever overwritten.

    \b
    Example:
      racecraft new my-driver --language java
    """
    from simulation.registry import get_discipline

    chosen = get_discipline(discipline)
    starters = chosen.starters()
    starter = starters.get(_SPELLINGS.get(language.lower(), language.lower()))
    if starter is None:
        raise BadInput(f"There is no starter in {language!r}. Choose from: {', '.join(starters)}.")
    # Beside another language's starter, one of the two would be ignored.
    names = {*starter.entry.files, *(other.entry.main for other in starters.values())}
    if taken := sorted(name for name in names if os.path.lexists(folder / name)):
        raise BadInput(f"{folder / taken[0]} already exists. Name another folder.")
    try:
        starter.entry.write_to(folder)
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}.") from error

    place = shlex.quote(str(folder))
    upload = starter.entry.main if len(starter.entry.files) == 1 else "a zip of the folder"
    click.echo(f"Wrote a {starter.language} driver: {', '.join(starter.entry.files)}.")
    click.echo(f"  Race it:    racecraft run {chosen.name} {chosen.venue_names()[0]} {place}")
    click.echo(f"  Change it:  {folder / starter.file_to_edit}")
    click.echo(f"  Enter it:   upload {upload} on a competition's page")

"""`racecraft new`: write a working driver to start from."""

import os
import shlex
from pathlib import Path

import click

from racecraft.cli.client.site import Site, competition_path
from racecraft.cli.shared.options import PATH, site_option
from racecraft.cli.shared.output import echo, remark
from racecraft.kit import FOLDER, Kit
from simulation.entry.model import Entry
from simulation.errors import BadInput

_SPELLINGS = {"c++": "cpp", "py": "python"}


@click.command("new")
@click.argument("folder", type=PATH, default="driver")
@click.option("--language", default="python", metavar="NAME", help="python, cpp or java.")
@click.option("--discipline", default="circuit", metavar="NAME", help="One from `racecraft list`.")
@click.option(
    "--learning",
    type=click.Choice(["weights", "driving"]),
    help="Write a learner for a learning match instead.",
)
@click.option("--competition", "slug", metavar="SLUG", help="Add this competition's practice kit.")
@site_option
@click.option("--kit-only", is_flag=True, help="Add or renew the kit, and write no driver.")
def command(
    folder: Path,
    language: str,
    discipline: str,
    learning: str | None,
    slug: str | None,
    address: str | None,
    kit_only: bool,
) -> None:
    """Write a working driver to start from.

    It goes into FOLDER, which is "driver" unless given. No file of yours is overwritten.

    \b
    Examples:
      racecraft new my-driver
      racecraft new my-team --discipline soccer
      racecraft new my-driver --language java --competition wcci-2008
    """
    from simulation.registry import discipline_names, get_discipline

    if folder.suffix == ".py" and not folder.is_dir():
        bare = shlex.quote(str(folder.with_suffix("")))
        raise BadInput(f"A starter is a folder, so leave out the .py: racecraft new {bare}")
    if slug is None and (address or kit_only):
        raise BadInput("Name the competition with --competition SLUG.")
    if slug and learning:
        raise BadInput("A competition's rules choose its starter, so leave out --learning.")
    kit = None if slug is None else _fetch_kit(address, slug)
    if kit and kit_only:
        _write(kit.files(), folder)
        echo(f"Wrote the kit into {folder / FOLDER}")
        return
    chosen = get_discipline(kit.discipline if kit else discipline)
    if learning and not chosen.curriculum:
        raise BadInput(f"{chosen.title} has no learning matches.")
    rules = {"learning": learning} if learning else {}
    starters = chosen.starters_for(kit.runs[0].rules if kit and kit.runs else rules)
    starter = starters.get(_SPELLINGS.get(language.lower(), language.lower()))
    if starter is None:
        raise BadInput(f"There is no starter in {language!r}. Choose from: {', '.join(starters)}.")
    # Beside another language's starter, one of the two would be ignored.
    names = {*starter.entry.files, *(other.entry.main for other in starters.values())}
    if taken := sorted(name for name in names if os.path.lexists(folder / name)):
        raise BadInput(f"{folder / taken[0]} already exists. Name another folder.")
    _write({**starter.entry.files, **(kit.files() if kit else {})}, folder)

    place = shlex.quote(str(folder))
    race = "practice" if kit else f"run {chosen.name} {chosen.venue_names()[0]}"
    options = f" --set learning={learning}" if learning else ""
    noun, verb = ("driver", "Race") if chosen.is_race else ("controller", "Play")
    echo(f"Wrote a {starter.language} {noun}: {', '.join(starter.entry.files)}.")
    echo(f"  {verb} it:    racecraft {race} {place}{options}")
    echo(f"  Change it:  {folder / starter.file_to_edit}")
    echo(f"  Enter it:   racecraft submit {place}")
    if not kit and folder.name != chosen.name and folder.name in discipline_names():
        remark(f"It is for {chosen.name}. For {folder.name}, add --discipline {folder.name}")


def _fetch_kit(address: str | None, slug: str) -> Kit:
    site = Site.chosen(address)
    kit = site.get(f"{competition_path(slug)}/kit", Kit)
    # Logins go by the address that was typed, which a proxy may hide from the site.
    return kit.model_copy(update={"site": site.address})


def _write(files: dict[str, bytes], folder: Path) -> None:
    try:
        Entry(files).write_to(folder)
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}.") from error

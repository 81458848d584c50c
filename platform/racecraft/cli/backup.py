from pathlib import Path

import click

from racecraft.cli.shared.keeping import missing_option, report, stoppable_progress
from racecraft.cli.shared.options import PATH, data_option, json_option


@click.command()
@click.argument("file", type=PATH)
@data_option
@missing_option
@json_option
def command(file: Path, data: Path | None, allow_missing: bool, as_json: bool) -> None:
    """Write a site's database, files and secret key to one file.

    The site may be running and busy: the file holds it as it was at one moment. Give it the site's
    DATABASE_URL and RACECRAFT_FILES, if it has them. The file is not encrypted.

    \b
    Example:
      racecraft backup monday.backup --data /srv/racecraft
    """
    from racecraft.configuration.datafolder import DataFolder
    from racecraft.keeping.backup import back_up

    with stoppable_progress() as progress:
        contents = back_up(DataFolder.at(data), file, progress, allow_missing=allow_missing)
    size = file.stat().st_size
    sentence = f"Backed up {{}} to {file} ({size / 1e6:,.1f} MB)."
    report(sentence, contents, as_json, file=str(file), bytes=size)

from pathlib import Path

import click

from racecraft.cli.shared.keeping import missing_option, report_restored, stoppable_progress
from racecraft.cli.shared.options import PATH, data_option, json_option


@click.command()
@data_option
@click.option(
    "--from-files",
    type=PATH,
    metavar="DIR",
    help="Where the site's files are now.  [default: `files` in the data folder]",
)
@missing_option
@json_option
def command(data: Path | None, from_files: Path | None, allow_missing: bool, as_json: bool) -> None:
    """Copy a stopped site from SQLite to PostgreSQL.

    The data folder's database goes to the empty one at DATABASE_URL, and its files to
    RACECRAFT_FILES, if that is set. The old database and files stay as they are.

    \b
    Example:
      export DATABASE_URL=postgresql://racecraft:password@db/racecraft
      export RACECRAFT_FILES=s3://racecraft/files
      racecraft move --data /srv/racecraft
    """
    from racecraft.configuration.datafolder import DataFolder
    from racecraft.keeping.restore import move

    folder = DataFolder.at(data)
    files = from_files.expanduser().resolve() if from_files else folder.files
    with stoppable_progress() as progress:
        moved = move(folder, files, progress, allow_missing=allow_missing)
    report_restored("Moved {}. From now on, start the site with these variables.", moved, as_json)

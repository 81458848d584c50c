from pathlib import Path

import click

from racecraft.cli.shared.keeping import report, report_restored, stoppable_progress
from racecraft.cli.shared.options import PATH, data_option, json_option


@click.command()
@click.argument("file", type=PATH)
@data_option
@click.option("--check", "only_check", is_flag=True, help="Only see that the file is whole.")
@json_option
def command(file: Path, data: Path | None, only_check: bool, as_json: bool) -> None:
    """Fill an empty site from a backup.

    It goes into the data folder, or where DATABASE_URL and RACECRAFT_FILES say, whichever database
    it came from. A backup of an earlier release is upgraded.

    \b
    Example:
      racecraft restore monday.backup --data /srv/racecraft
    """
    from racecraft.configuration.datafolder import DataFolder
    from racecraft.keeping.restore import check, restore

    if only_check:
        with stoppable_progress() as progress:
            contents = check(file, progress)
        moment = f"{contents.summary.taken_at:%Y-%m-%d %H:%M} UTC"
        report(f"The backup is whole, with {{}} as of {moment}.", contents, as_json)
        return
    with stoppable_progress() as progress:
        restored = restore(DataFolder.at(data), file, progress)
    moment = f"{restored.contents.summary.taken_at:%Y-%m-%d %H:%M} UTC"
    report_restored(f"Restored {{}} as of {moment}. The site can be started.", restored, as_json)

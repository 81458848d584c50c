from pathlib import Path

import click

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The site's data folder.  [default: $RACECRAFT_DATA, or ./data]",
)

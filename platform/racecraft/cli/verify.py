"""`racecraft verify`: simulate a replay, or a whole competition's archive, again."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from racecraft.cli.shared.options import PATH, json_option
from racecraft.cli.shared.output import echo, echo_json, echo_table, remark
from racecraft.cli.shared.progress import simulating


@click.command("verify")
@click.argument("file", type=PATH)
@json_option
@click.pass_context
def command(ctx: click.Context, file: Path, as_json: bool) -> None:
    """Check a replay or an archive by simulating it again.

    Of a competition's archive, it checks every match and the standings. Exits 0 if they hold,
    1 if they do not, and 2 if the file cannot be read.

    \b
    Examples:
      racecraft verify race.replay
      racecraft verify wcci-2008.archive
    """
    from competitions.standings.exports.archive import is_archive
    from simulation.verification import Mismatch

    try:
        (_archive if is_archive(file) else _replay)(file, as_json)
    except Mismatch as mismatch:
        if as_json:
            echo_json({"verified": False, "detail": str(mismatch)})
        else:
            remark(f"Not verified: {mismatch}.")
        ctx.exit(1)


def _replay(file: Path, as_json: bool) -> None:
    from racecraft.local.matches import verify

    with simulating() as progress:
        match = verify(file, partial(progress.count, "Simulating"))
    if as_json:
        echo_json({"verified": True, **match.as_json()})
    else:
        echo(f"Verified: the actions give the results and the digest {match.digest}")


def _archive(file: Path, as_json: bool) -> None:
    from competitions.standings.exports.verification import verify_archive
    from racecraft.cores import usable_cores
    from simulation.names import counted

    def with_progress(numbers: Sequence[int]) -> Iterator[int]:
        for done, number in enumerate(numbers):
            progress.count("Simulating", done, len(numbers))
            yield number

    with simulating() as progress:
        verified = verify_archive(file, with_progress, workers=usable_cores())
    if as_json:
        echo_json({"verified": True, **asdict(verified)})
        return
    table = verified.board.overall
    echo(
        f"Verified: the {counted(verified.replays, 'replay')} of {verified.title} give these "
        f"{'final' if verified.board.is_final else 'provisional'} standings."
    )
    rows = [
        [str(row.rank), row.entrant, row.note if row.score is None else f"{row.score:g}"]
        for row in table.rows
    ]
    echo_table([["Rank", "Entrant", table.score_label], *rows])
    for note in verified.remarks:
        echo(f"Note: {note}")

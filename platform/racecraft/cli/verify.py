"""`racecraft verify`: simulate a replay, or a whole competition's archive, again."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from racecraft.cli.options import echo_json, echo_table, json_option, printable


@click.command("verify")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
@click.pass_context
def command(ctx: click.Context, file: Path, as_json: bool) -> None:
    """Simulate a replay or an archive again and check its results.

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
            click.echo(printable(f"Not verified: {mismatch}."), err=True)
        ctx.exit(1)


def _replay(file: Path, as_json: bool) -> None:
    from racecraft.local.matches import verify

    match = verify(file)
    if as_json:
        echo_json({"verified": True, **match.as_json()})
    else:
        click.echo(f"Verified: the actions give the results and the digest {match.digest}")


def _archive(file: Path, as_json: bool) -> None:
    from competitions.standings.exports.verification import verify_archive
    from simulation.names import counted

    verified = verify_archive(file, _with_progress)
    if as_json:
        echo_json({"verified": True, **asdict(verified)})
        return
    table = verified.board.overall
    click.echo(
        printable(
            f"Verified: the {counted(verified.replays, 'replay')} of {verified.title} give these "
            f"{'final' if verified.board.is_final else 'provisional'} standings."
        )
    )
    rows = [
        [str(row.rank), row.entrant, row.note if row.score is None else f"{row.score:g}"]
        for row in table.rows
    ]
    echo_table([["Rank", "Entrant", table.score_label], *rows])
    for remark in verified.remarks:
        click.echo(printable(f"Note: {remark}"))


def _with_progress(numbers: Sequence[int]) -> Iterator[int]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(numbers, label="Simulating", file=sys.stderr, hidden=hidden) as bar:
        yield from bar

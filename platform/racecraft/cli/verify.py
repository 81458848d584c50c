"""`racecraft verify`: simulate a replay again."""

import click

from racecraft.cli.options import echo_json, json_option, printable


@click.command("verify")
@click.argument("replay")
@json_option
@click.pass_context
def command(ctx: click.Context, replay: str, as_json: bool) -> None:
    """Simulate a replay again and check its digest and results.

    Exits 0 if they hold, 1 if they do not, and 2 if the file cannot be read as a replay.

    \b
    Example:
      racecraft verify race.replay
    """
    from racecraft.local import verify
    from simulation.verification import Mismatch

    try:
        match = verify(replay)
    except Mismatch as mismatch:
        if as_json:
            echo_json({"verified": False, "detail": str(mismatch)})
        else:
            click.echo(printable(f"Not verified: {mismatch}."), err=True)
        ctx.exit(1)
    if as_json:
        echo_json({"verified": True, **match.as_json()})
    else:
        click.echo(f"Verified: the actions give the results and the digest {match.digest}")

import sys
from dataclasses import asdict
from pathlib import Path
from textwrap import fill

import click

from racecraft.cli.data_option import data_option
from racecraft.cli.options import echo_json, json_option, printable

COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}
MARGIN = " " * 21


@click.command()
@data_option
@click.option("--mail-to", metavar="ADDRESS", default="", help="Send a test mail there.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=60,
    metavar="SECONDS",
    show_default=True,
    help="How long each check may take.",
)
@json_option
def command(data: Path | None, mail_to: str, timeout: int, as_json: bool) -> None:
    """Try the sandbox, database, broker, storage and mail, and say how to mend each.

    Run it as the site's user and with the site's variables, whether or not the site is running.
    It changes nothing, and exits 1 if a check fails.

    \b
    Example:
      racecraft doctor --data /srv/racecraft --mail-to me@example.org
    """
    from racecraft.doctor.examination import examine

    findings = {}
    for name, finding in examine(data, mail_to=mail_to, timeout_s=timeout):
        findings[name] = finding
        if not as_json:
            status = click.style(f"{finding.status:<9}", fg=COLOURS.get(finding.status))
            click.echo(f"{status}{name:<12}{_wrapped(finding.detail).lstrip()}")
            if finding.mend:
                click.echo(_wrapped(f"To mend: {finding.mend}"))
    failed = [name for name, finding in findings.items() if finding.status == "failed"]
    if as_json:
        checks = [{"name": name, **asdict(finding)} for name, finding in findings.items()]
        echo_json({"ok": not failed, "checks": checks})
    else:
        click.echo(f"\nFailed: {', '.join(failed)}." if failed else "\nNo check failed.")
    sys.exit(1 if failed else 0)


def _wrapped(text: str) -> str:
    margins = {"initial_indent": MARGIN, "subsequent_indent": MARGIN}
    return fill(printable(text), 100, break_long_words=False, break_on_hyphens=False, **margins)  # type: ignore[arg-type]

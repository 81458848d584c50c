import sys
from dataclasses import asdict
from pathlib import Path
from textwrap import fill, indent

import click

from racecraft.cli.shared.options import data_option, json_option, timeout_option
from racecraft.cli.shared.output import echo_json, printable

COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}
MARGIN = " " * 21


@click.command()
@data_option
@click.option(
    "--mail-to", metavar="ADDRESS", default="", show_default=False, help="Send a test mail there."
)
@timeout_option(60, "How long each check may take.", longest=3600)
@json_option
def command(data: Path | None, mail_to: str, timeout: int, as_json: bool) -> None:
    """Check this machine, and say how to mend what is wrong.

    It tries the sandbox, database, broker, storage and mail. Run it as the site's user and with the
    site's variables, whether or not the site is running. It changes nothing, and exits 1 if a
    check fails.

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
    lines = fill(printable(text), 100 - len(MARGIN), break_long_words=False, break_on_hyphens=False)
    return indent(lines, MARGIN)

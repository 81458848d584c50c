"""`racecraft up`: the web process, the workers and the sweep, from start to stop."""

import os
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import click

from racecraft.address import Address, http_url
from racecraft.cores import usable_cores
from racecraft.datafolder import DataFolder
from racecraft.launcher.children import Child, exit_quickly, stop_all
from racecraft.launcher.listener import is_healthy, listen, local_address
from racecraft.startup import open_database, use_folder
from simulation.sandbox.availability import sandbox_problem

WATCH_EVERY_S = 0.25


def run_site(*, data: Path | None, address: Address, port: int, with_demo: bool) -> None:
    # SIGHUP is left alone where `nohup` has turned it off.
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    stop_signals = [signal.SIGINT, signal.SIGTERM, *hang_up]

    def stop_once(*_: object) -> None:
        # `make` passes on a signal that we have already had from the terminal.
        for number in stop_signals:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in stop_signals:
        signal.signal(number, stop_once)
    exit_quickly()
    with suppress(KeyboardInterrupt):
        address.export()
        folder = use_folder(data)
        with folder.serving(), listen(address.host, port) as listener:
            # Links in mail need the real port, which the system chooses for `--port 0`.
            os.environ["RACECRAFT_PORT"] = str(local_address(listener)[1])
            open_database(folder)
            _serve(folder, address, listener, with_demo)
    click.echo("Racecraft has stopped.")


def _serve(folder: DataFolder, address: Address, listener: socket.socket, with_demo: bool) -> None:
    from racecraft.launcher.checkers import Checkers
    from racecraft.launcher.upkeep import prepare_work, start_sweeping

    prepare_work(folder, with_demo=with_demo)
    web = Child("The web server", "racecraft.launcher.web_server", listener.fileno())
    children = [web]
    workers = usable_cores()
    # At least two, so that one team's slow check holds up nobody.
    checkers = Checkers(most=max(workers, 2))
    try:
        for number in range(1, workers + 1):
            children.append(Child(f"Worker {number}", "racecraft.launcher.celery_worker"))
        start_sweeping()
        summary = _summary(folder, address, listener, workers)
        while not is_healthy(listener):
            if web.has_ended():
                raise click.ClickException("The web server could not start. Its error is above.")
            time.sleep(WATCH_EVERY_S)
        click.echo(summary)
        while True:
            time.sleep(WATCH_EVERY_S)
            for child in children:
                child.keep_alive()
            checkers.tend()
    finally:
        stop_all([*children, *checkers.children])


def _summary(folder: DataFolder, address: Address, listener: socket.socket, workers: int) -> str:
    from racecraft.accounts.selectors import is_signup_open
    from racecraft.accounts.services import invite_first_organizer

    host, port = local_address(listener)
    url, local_url = address.url(port), http_url(host, port)
    lines = [f"Racecraft is running at {click.style(url, bold=True)}", ""]
    if local_url != url:
        lines.append(f"  Local    {local_url}")
    lines += [
        f"  Data     {folder.path}",
        f"  Workers  {workers}",
        f"  Sign-up  {'open' if is_signup_open() else 'by invitation'}",
    ]
    if setup_path := invite_first_organizer():
        lines += ["", "Create the first organizer with this one-time link:", f"  {url}{setup_path}"]
    for warning in warnings_for(folder, address):
        lines += ["", click.style(f"Warning: {warning}", fg="yellow")]
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])


def warnings_for(folder: DataFolder, address: Address) -> list[str]:
    warnings = []
    if problem := sandbox_problem():
        warnings.append(f"Uploads and races will wait, as the sandbox is unavailable. {problem}")
    if not address.is_loopback and not address.is_https:
        warnings.append(
            "Passwords cross the network unencrypted. Outside a network that you trust, "
            "put an HTTPS proxy in front and give its address with --public-url."
        )
    if not folder.is_private():
        warnings.append(f"Other users can look into the data folder. Run: chmod 700 {folder.path}")
    return warnings

"""`racecraft up`, and its two halves `web` and `worker`, from start to stop."""

import os
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from racecraft.configuration.address import Address, http_url
from racecraft.configuration.datafolder import DataFolder
from racecraft.cores import usable_cores
from racecraft.launcher.children import exit_quickly
from racecraft.launcher.listener import listen, local_address
from racecraft.startup.opening import NotYet, open_database, use_folder
from simulation.sandbox.availability import sandbox_problem

RETRY_EVERY_S = 1.0


def run_site(*, data: Path | None, address: Address, port: int, with_demo: bool) -> None:
    with _running(data, "up") as folder, _listening(folder, address, port) as listener:
        from racecraft.launcher.upkeep import prepare_work

        prepare_work(folder, with_demo=with_demo)
        _serve(folder, address, listener, processes=1, workers=usable_cores())


def run_web(*, data: Path | None, address: Address, port: int, processes: int) -> None:
    with _running(data, "web") as folder, _listening(folder, address, port) as listener:
        _serve(folder, address, listener, processes=processes, workers=0)


def run_workers(*, data: Path | None, workers: int | None) -> None:
    with _running(data, "worker") as folder:
        _wait_to_join(folder)
        from racecraft.launcher.crew import Crew

        workers = workers or usable_cores()
        with Crew() as crew:
            crew.add_workers(workers)
            lines = ["Racecraft is working.", "", f"  Workers  {workers}"]
            click.echo(_with_warnings(lines, _sandbox_warnings("No match is played here")))
            crew.watch()


def _wait_to_join(folder: DataFolder) -> None:
    """Machines come up in any order, and only the site's side migrates."""
    said = ""
    while True:
        try:
            open_database(folder, migrating=False)
            from racecraft.startup.membership import join

            join(folder, "worker")
        except NotYet as obstacle:
            if said != (said := str(obstacle)):
                click.echo(f"Waiting. {said}", err=True)
            time.sleep(RETRY_EVERY_S)
        else:
            return


@contextmanager
def _running(data: Path | None, role: str) -> Iterator[DataFolder]:
    """Until a signal says to stop."""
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
    folder = use_folder(data)
    with suppress(KeyboardInterrupt), folder.serving(role):
        yield folder
    click.echo("Racecraft has stopped.")


@contextmanager
def _listening(folder: DataFolder, address: Address, port: int) -> Iterator[socket.socket]:
    address.export()
    with listen(address.host, port) as listener:
        # Links in mail need the real port, which the system chooses for `--port 0`.
        os.environ["RACECRAFT_PORT"] = str(local_address(listener)[1])
        open_database(folder)
        from competitions.matches.presence import announce_engines
        from racecraft.startup.membership import join

        announce_engines(alone=join(folder, "web"))
        yield listener


def _serve(
    folder: DataFolder, address: Address, listener: socket.socket, *, processes: int, workers: int
) -> None:
    from racecraft.launcher.crew import Crew
    from racecraft.launcher.upkeep import start_sweeping

    with Crew() as crew:
        crew.add_web(listener, processes)
        if workers:
            crew.add_workers(workers)
        start_sweeping()
        summary = _summary(folder, address, listener, workers)
        crew.wait_until_serving(listener)
        click.echo(summary)
        crew.watch()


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
        f"  Workers  {workers or 'start them with `racecraft worker`'}",
        f"  Sign-up  {'open' if is_signup_open() else 'by invitation'}",
    ]
    # Another `web` may have printed the link that the operator is about to use.
    if setup_path := invite_first_organizer(keeping_older=not workers):
        lines += ["", "Create the first organizer with this one-time link:", f"  {url}{setup_path}"]
    return _with_warnings(lines, warnings_for(folder, address, plays=bool(workers)))


def _with_warnings(lines: list[str], warnings: list[str]) -> str:
    for warning in warnings:
        lines += ["", click.style(f"Warning: {warning}", fg="yellow")]
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])


def _sandbox_warnings(effect: str) -> list[str]:
    problem = sandbox_problem()
    return [f"{effect}, as the sandbox is unavailable. {problem}"] if problem else []


def warnings_for(folder: DataFolder, address: Address, *, plays: bool = True) -> list[str]:
    warnings = _sandbox_warnings("Uploads and races will wait") if plays else []
    if not address.is_loopback and not address.is_https:
        warnings.append(
            "Passwords cross the network unencrypted. Outside a network that you trust, "
            "put an HTTPS proxy in front and give its address with --public-url."
        )
    if not folder.is_private():
        warnings.append(f"Other users can look into the data folder. Run: chmod 700 {folder.path}")
    return warnings

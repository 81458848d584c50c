"""`racecraft login`: check a token and keep it."""

import re
import sys

import click
from pydantic import BaseModel

from racecraft.cli.client.logins import logins_file, save_login
from racecraft.cli.client.site import Site, is_in_the_clear, site_address
from racecraft.cli.shared.options import json_option
from racecraft.cli.shared.output import echo, echo_json, remark
from simulation.errors import BadInput


class _Account(BaseModel):
    username: str


@click.command("login")
@click.argument("url")
@click.option(
    "--token",
    envvar="RACECRAFT_TOKEN",
    show_envvar=True,
    metavar="TOKEN",
    help="Left out, it is asked for, or read from a pipe.",
)
@json_option
def command(url: str, token: str | None, as_json: bool) -> None:
    """Log in to a site with an API token, for `submit`.

    Make the token on the site, under API tokens in the menu with your name. It is kept in a file
    that only you can read, and is sent to that site alone.

    \b
    Examples:
      racecraft login https://race.example.org
      racecraft login http://127.0.0.1:8000
    """
    address = site_address(url)
    if is_in_the_clear(address):
        remark(f"Warning: {address} is not HTTPS, so the network can read the token.")
    token = (_ask(address) if token is None else token).strip("\ufeff \t\r\n")
    if not token:
        raise BadInput(f"No token was given. Make one at {Site(address, None).tokens_page}")
    if not re.fullmatch(r"[!-~]{1,500}", token):
        raise BadInput("That is not a token. Paste it whole, with nothing around it.")
    account = Site(address, token).get("/me", _Account)
    save_login(address, token)
    if as_json:
        echo_json({"site": address, "username": account.username})
    else:
        echo(f"Logged in to {address} as {account.username}.")
        echo(f"The token is kept in {logins_file()}")


def _ask(address: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    remark(f"Make a token at {Site(address, None).tokens_page}")
    return str(click.prompt("Token (not shown)", hide_input=True, err=True))

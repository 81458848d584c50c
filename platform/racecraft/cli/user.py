from pathlib import Path

import click

from racecraft.cli.shared.options import data_option, json_option
from racecraft.cli.shared.output import echo, echo_json
from simulation.errors import BadInput


@click.group()
def command() -> None:
    """Manage the site's accounts.

    \b
    Example:
      racecraft user add ada --organizer
    """


@command.command()
@click.argument("name")
@click.option("--organizer", is_flag=True, help="May create and run competitions.")
@data_option
@json_option
def add(name: str, organizer: bool, data: Path | None, as_json: bool) -> None:
    """Create an account, and print its password and an API token.

    It works whether or not the site is running.

    \b
    Example:
      racecraft user add ada --organizer --json
    """
    from racecraft.startup.opening import open_database, use_folder

    folder = use_folder(data)
    open_database(folder)

    from competitions.errors import Refused
    from racecraft.accounts.services import add_user, create_token

    try:
        user, password = add_user(name=name, is_organizer=organizer)
    except Refused as refusal:
        raise BadInput(f"Cannot add {name!r}. {refusal}") from refusal
    token = create_token(user=user, name="racecraft user add")
    if as_json:
        account = {"username": user.username, "organizer": organizer}
        echo_json({**account, "password": password, "token": token})
    else:
        echo(
            f"Added the {'organizer' if organizer else 'user'} {user} to {folder.path}\n\n"
            f"  Password   {password}\n"
            f"  API token  {token}\n\n"
            "Neither is shown again. Both can be changed on the site, after signing in."
        )


@command.command()
@click.argument("name")
@data_option
@json_option
def reset(name: str, data: Path | None, as_json: bool) -> None:
    """Give an account a new password, and print it.

    Its sessions, API tokens and single sign-on end, and its address must be confirmed again.

    \b
    Example:
      racecraft user reset ada
    """
    from racecraft.startup.opening import open_database, use_folder

    folder = use_folder(data)
    open_database(folder)

    from racecraft.accounts.resets import reset_by_operator
    from racecraft.accounts.selectors import user_named

    user = user_named(name)
    if not user:
        raise BadInput(f"There is no account {name!r} in {folder.path}.")
    password = reset_by_operator(user)
    if as_json:
        echo_json({"username": user.username, "password": password})
    else:
        echo(f"The new password of {user} is {password}\nIt is not shown again.")

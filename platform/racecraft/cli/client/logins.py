"""The sites that this user has logged in to. Each token is kept under its own site's address."""

import tempfile
from pathlib import Path

import click
from pydantic import BaseModel, ValidationError

from simulation.errors import BadInput


class Logins(BaseModel):
    latest: str = ""
    tokens: dict[str, str] = {}


def logins_file() -> Path:
    return Path(click.get_app_dir("racecraft")) / "logins.json"


def read_logins() -> Logins:
    path = logins_file()
    try:
        return Logins.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return Logins()
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except ValidationError:
        # Its text is left out, since it would quote a token.
        raise BadInput(f"{path} is damaged. Delete it, and log in again.") from None


def save_login(address: str, token: str) -> None:
    logins = Logins(latest=address, tokens=read_logins().tokens | {address: token})
    path = logins_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file has mode 0600 from its first moment.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(logins.model_dump_json(indent=2).encode())
        Path(file.name).replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error

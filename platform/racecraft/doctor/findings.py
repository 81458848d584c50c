"""What a check gives."""

import os
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from racecraft.configuration.redaction import redacted

_URLS = ("DATABASE_URL", "REDIS_URL", "RACECRAFT_EMAIL_URL", "AWS_ENDPOINT_URL")
_SECRETS = ("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "PGPASSWORD")


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str
    mend: str = ""


def failure(what: str, error: BaseException, mends: dict[str, str]) -> Finding:
    """`mends` are by a pattern in the error's type or text. The first that fits is taken."""
    whole = f"{type(error).__name__}: {error}"
    mend = next(mend for sign, mend in mends.items() if re.search(sign, whole, re.IGNORECASE))
    return Finding("failed", f"{what}: {_gist(error)}.", mend)


def _gist(error: BaseException) -> str:
    """A server or a library may quote a password, outside any URL."""
    text = redacted(str(error).strip() or type(error).__name__)
    in_urls = [re.search(r"://[^:/]*:(.+)@", os.environ.get(name, "")) for name in _URLS]
    passwords = [found[1] for found in in_urls if found]
    for secret in filter(None, [*passwords, *map(unquote, passwords), *map(os.getenv, _SECRETS)]):
        text = text.replace(secret, "…")
    return text.partition("\n")[0].rstrip(".")

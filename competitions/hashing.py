"""The secrets of links and tokens, which are shown once and stored hashed."""

import hashlib
import secrets


def new_secret() -> str:
    # Hexadecimal, so that a double click selects all of it and no mail program cuts a link short.
    return secrets.token_hex(20)


def hashed(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough and they can be looked up by it."""
    return hashlib.sha256(secret.encode()).hexdigest()

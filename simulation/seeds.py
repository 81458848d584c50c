"""Seeds derived one way, so that knowing one tells nothing of the seed it came from."""

import hashlib


def derive_seed(seed: int, *purpose: str | int, bits: int = 32) -> int:
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    return int.from_bytes(digest) >> (256 - bits)


def generated_name(noun: str, seed: int) -> str:
    """It tells venues apart, and does not give the seed away."""
    return f"{noun} {derive_seed(seed, 'name') % 9000 + 1000}"

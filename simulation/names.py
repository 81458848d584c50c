"""Makes users' titles and names fit to show anywhere."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

MAX_VENUE_CHARS = 60
_JOINERS = "\u200c\u200d"  # some scripts and emoji are spelt with these


def one_line(text: str) -> str:
    """Without line breaks or invisible controls, and empty if nothing else is there."""
    shown = "".join(
        character
        for character in text
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in {"Cc", "Cf", "Cs"}
    )
    return " ".join(shown.split()).strip(f" {_JOINERS}")


def venue_name(*candidates: str) -> str:
    """The first that shows anything."""
    return next(filter(None, map(one_line, candidates)))[:MAX_VENUE_CHARS]


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """With 2, 3 and so on after those that have come before."""
    seen: Counter[str] = Counter()
    apart = []
    for name in names:
        seen[name] += 1
        apart.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return tuple(apart)


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith("ch") else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def megabytes(size: int) -> str:
    return f"{size / 2**20:.3g} MB" if size < 1000 * 2**20 else f"{size // 2**20} MB"


def quoted(name: str) -> str:
    return repr(name if len(name) <= 80 else f"{name[:40]}…{name[-39:]}")


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"

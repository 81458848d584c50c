"""Numbers in a table, with the decimal mark and the grouping of any locale."""

import re
from collections.abc import Iterable

_NUMBERS = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{other}' ]\d{{2,3}}){{0,3}}[{other}' ]\d{{3}}"
        rf"|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_AS_IN_PYTHON = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_number(text: str) -> bool:
    return any(number.fullmatch(text) for number in _NUMBERS.values())


def is_ambiguous(text: str) -> bool:
    """As 1.234 is, which is over a thousand in Germany."""
    return bool(_EITHER.fullmatch(text))


def decimal_mark(texts: Iterable[str]) -> str:
    """The one that more of these numbers must have. Empty if they do not tell."""
    points, commas = (number.fullmatch for number in _NUMBERS.values())
    lead = sum(bool(points(text)) - bool(commas(text)) for text in texts)
    return "" if not lead else "." if lead > 0 else ","


def number_in(text: str, mark: str) -> float | None:
    return float(text.translate(_AS_IN_PYTHON[mark])) if _NUMBERS[mark].fullmatch(text) else None

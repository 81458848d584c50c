"""TOML, also as word processors and other locales spell it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from simulation.errors import BadInput
from simulation.files.text import plain, unicode_text
from simulation.names import quoted

# Each alternative takes all that it has looked at, so that no text is searched twice.
_TOKEN = re.compile(
    r"""
    (?P<kept> "{3} (?s:.)*? (?:(?<!\\)"{3,5}|\Z) | '{3} (?s:.)*? (?:'{3,5}|\Z)
        | " (?:[^"\\\n]|\\.)*+ " | '[^'\n]*+' | \#.* )
    | [\u201c\u201d\u201e] [^\u201c\u201d"\n]*+ .? | [\u2018\u2019] [^\u2018\u2019'\n]*+ .?
    | ["'].*
    | (?P<bare> [^"'\#\u201c\u201d\u201e\u2018\u2019]+ )
    """,
    re.VERBOSE,
)
# Before three digits, a comma may as well group thousands.
_DECIMAL_COMMA = re.compile(r"(= *[-+]?(?:0|\d+(?!,\d{3}\b))),(?=\d+ *(?:[,}\n]|\Z))")
_HINTS = {
    "\ufffd": "Save the file as UTF-8.",
    r"\d[,' ]\d": "Write numbers as 1200 or 1.2.",
    r"\\": "Write / in place of \\.",
    r"=\s*[^\s\d\"'\[{+-]": "Text goes in quotes.",
}


def parse_toml(data: bytes) -> dict[str, Any]:
    if "\0" in (text := unicode_text(data)):
        raise BadInput("It is not a text file in TOML.")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    text = _TOKEN.sub(_as_typed, text)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise BadInput("It is not valid TOML: its lists are nested too deeply.") from error
    except ValueError as error:
        raise BadInput(f"It is not valid TOML: {error}.{_advice(text, str(error))}") from error


def _as_typed(token: re.Match[str]) -> str:
    if token["bare"]:
        return _DECIMAL_COMMA.sub(r"\1.", plain(token["bare"]))
    return token["kept"] or plain(token[0])


def _advice(text: str, problem: str) -> str:
    if not (place := re.search(r"at line (\d+), column \d+\)$", problem)):
        return ""
    number = int(place[1])
    line = text.split("\n", number)[number - 1].strip()
    hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, line[:1000])), "")
    return f" The line is {quoted(line)}. {hint}".rstrip()

"""entry.toml, which says how an entry that is a program of its own is built and run."""

import re
import shlex
from dataclasses import dataclass
from itertools import groupby
from posixpath import normpath
from typing import Any

from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.files.text import plain
from simulation.files.toml import parse_toml
from simulation.names import quoted

MAX_MANIFEST_BYTES = 4096
_EXAMPLE = 'For example: run = "./driver"'
_SEPARATOR = re.compile(r"[&;|\n]+")
_BUILT_IN = {"cd", "set", "export", "umask", "ulimit", "exit", "trap", "wait", "unset", ":"}
_BUILT_IN |= {"command", "eval", "read", "type", "alias", "hash", "times", "shift", "kill"}
# With any of these, only running the line would tell which commands it needs.
_SCRIPTING = re.compile(
    r"[$`(){}#]|\|\||<<|\bPATH=|\b(if|for|while|until|case)\b|(^|[;&\n])\s*[.!]\s"
)

Command = str | tuple[str, ...]  # for the shell, or a program and its arguments


@dataclass(frozen=True)
class Manifest:
    run: Command
    build: Command | None = None


def arguments(command: Command) -> list[str]:
    return ["sh", "-c", command] if isinstance(command, str) else list(command)


def programs_named(command: Command) -> list[str]:
    """Those that it is sure to start."""
    if not isinstance(command, str):
        return [command[0]]
    if _SCRIPTING.search(command):
        return []
    lexer = shlex.shlex(command.replace("\\\n", ""), posix=True, punctuation_chars="&;|<>\n")
    lexer.whitespace, lexer.whitespace_split = " \t\r", True
    try:
        steps = [
            [word for word in words if "=" not in word and word != "exec"]
            for is_separator, words in groupby(lexer, _SEPARATOR.fullmatch)
            if not is_separator
        ]
    except ValueError:  # an open quotation, which the shell will explain
        return []
    return [step[0] for step in steps if step and step[0] not in _BUILT_IN and _is_name(step[0])]


def _is_name(word: str) -> bool:
    return bool(re.fullmatch(r"(?!-|\d+$)[\w./+-]+", word))


def manifest_of(entry: Entry) -> Manifest:
    name, data = quoted(entry.main), entry.files[entry.main]
    if len(data) > MAX_MANIFEST_BYTES:
        raise BadInput(f"{name} is longer than {MAX_MANIFEST_BYTES} bytes. Use a script for more.")
    try:
        table = parse_toml(data)
    except BadInput as error:
        raise BadInput(f"{name}: {error} {_EXAMPLE}") from error
    commands: dict[str, Command | None] = {}
    for key, value in table.items():
        if key.lower() not in {"run", "build"}:
            raise BadInput(
                f"{name} has the key {quoted(key)}. It takes only run and build, "
                f"with no [section] above them. {_EXAMPLE}"
            )
        if key.lower() in commands:
            raise BadInput(f"{name} has {key.lower()} twice. Keep one.")
        commands[key.lower()] = _command(f"{key} in {name}", value)
    if not (run := commands.get("run")):
        raise BadInput(f"{name} has no run command. {_EXAMPLE}")
    _refuse_missing_start(entry, commands.get("build") or run)
    return Manifest(run, commands.get("build"))


def _refuse_missing_start(entry: Entry, command: Command) -> None:
    """Nothing has run before this command, so a file that it starts must be in the entry."""
    first = command.split()[0] if isinstance(command, str) else command[0]
    if re.match(r"[\w.]+[\\\b\f\r]\w", command if isinstance(command, str) else first):
        raise BadInput(f"{quoted(entry.main)} has a backslash in a path. Write / between folders.")
    if first.startswith("./") and _is_name(first) and normpath(first) not in entry.files:
        raise BadInput(
            f"{quoted(entry.main)} starts {quoted(first)}, which is not in the entry. "
            "Mind the letter case, or add a build command that makes it."
        )


def _command(place: str, value: Any) -> Command | None:
    words = value if isinstance(value, list) else [value]
    if not all(isinstance(word, str) and "\0" not in word for word in words):
        raise BadInput(f"{place} must be a command in quotes, or a list of them. {_EXAMPLE}")
    if not words or not words[0].strip():
        return None
    # As a command is once it has been copied from a web page or a handout.
    words = [
        re.sub(r"\xa0|(?<!\S)[\u2013\u2212](?=\w)", lambda mark: plain(mark[0]), word)
        for word in words
    ]
    return words[0] if isinstance(value, str) else tuple(words)

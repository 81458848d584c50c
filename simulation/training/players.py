"""The controllers that a user names, as players."""

import ast
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

import numpy as np

from simulation.discipline import Discipline
from simulation.entry.model import Entry
from simulation.entry.naming import entry_named
from simulation.errors import BadInput
from simulation.samples import SAMPLE_PREFIX
from simulation.training.policy import Player, Policy
from simulation.training.source import assigns, joined
from simulation.training.space import Vector


@dataclass(frozen=True)
class Fixed:
    """A family of one."""

    only: Entry

    def entry(self, parameters: Vector, command: str = "") -> Entry:
        return self.only


def player_named(discipline: Discipline, name: str, *, trusted: bool = False) -> Player:
    """Compiling a policy runs it in this process, so a file's needs `trusted`."""
    entry = python_entry(discipline, name)
    may_compile = trusted or name.startswith(SAMPLE_PREFIX)
    policy = policy_in(discipline, name, entry) if may_compile else None
    return policy.player if policy else Player(Fixed(entry), np.zeros(0))


def python_entry(discipline: Discipline, name: str) -> Entry:
    """A sample comes as one file."""
    entry = entry_named(discipline, name)
    if entry.is_program:
        raise BadInput(f"{name} is a program of its own. Training takes Python controllers.")
    is_divided = name.startswith(SAMPLE_PREFIX) and len(entry.modules) == len(entry.files)
    return Entry({entry.main: joined(entry).encode()}) if is_divided else entry


def policy_in(discipline: Discipline, name: str, entry: Entry) -> Policy | None:
    """If it is one file with `PARAMETERS` and a `policy` of four arguments."""
    try:
        source = decode_source(entry.files[entry.main])
        body = ast.parse(source).body
    except (SyntaxError, ValueError):
        return None  # for whoever runs it to explain
    has_policy = any(
        isinstance(node, ast.FunctionDef) and node.name == "policy" and len(node.args.args) == 4
        for node in body
    )
    has_parameters = any(assigns(node, "PARAMETERS") for node in body)
    if not (has_policy and has_parameters and len(entry.files) == 1):
        return None
    if name.startswith(SAMPLE_PREFIX):
        return Policy.of_sample(discipline, name.removeprefix(SAMPLE_PREFIX))
    try:
        policy = Policy(source, Path(entry.main), is_shipped=False)
        policy.declared(discipline)
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"{entry.main} fails to load: {type(error).__name__}: {error}") from error
    return policy

"""What the fork server works out once, so that each new process has little left to do."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from simulation.sandbox import policy
from simulation.sandbox.gate import View
from simulation.sandbox.landlock import Grant
from simulation.sandbox.linux import machine
from simulation.sandbox.seccomp import compile_filter


@dataclass(frozen=True)
class Profile:
    grants: list[Grant]
    view: View
    filter: bytes
    run: Callable[[Path, Path, int], None]  # given the entry, the scratch folder and the mailbox


def single_process(run: Callable[[Path, Path, int], None]) -> Profile:
    grants = policy.runtime_grants()
    roots = [grant.path for grant in grants if Path(grant.path).parent != policy.STANDARD_LIBRARY]
    view = View(_spellings(roots), _spellings([str(path) for path in policy.hidden_folders()]))
    return Profile(grants, view, compile_filter(policy.RULES, machine()), run)


def _spellings(paths: list[str]) -> list[str]:
    return [*paths, *map(os.path.realpath, paths)]

"""Racecraft. `run`, `train`, `reproduce`, `verify` and `watch` do what those commands do.

Importing it registers the Gymnasium environments. `parallel_env` makes one for PettingZoo, and
`save_policy` turns what was trained in either into an entry. `Tuner` lends a controller's fitness
to any optimizer.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from racecraft.registration import register_when_imported

if TYPE_CHECKING:
    from racecraft.environments.parallel import parallel_env
    from racecraft.environments.saving import save_policy
    from racecraft.local.experiments import reproduce
    from racecraft.local.matches import run, verify
    from racecraft.local.training import train
    from racecraft.local.tuner import Tuner
    from racecraft.portable.screening import watch

__all__ = ["Tuner", "parallel_env", "reproduce", "run", "save_policy", "train", "verify", "watch"]

_HOMES = {
    "Tuner": "local.tuner",
    "parallel_env": "environments.parallel",
    "reproduce": "local.experiments",
    "run": "local.matches",
    "save_policy": "environments.saving",
    "train": "local.training",
    "verify": "local.matches",
    "watch": "portable.screening",
}


def __getattr__(name: str) -> Any:
    # On first use, so that the site and the command start without the simulators.
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


register_when_imported()

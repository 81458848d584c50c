"""Connections for starting, migrating, backups and checks, outside PostgreSQL's pool.

Their locks end with them, they have no time limits, and a failure to connect gives its reason,
where the pool would wait and not tell.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.db import connections


def unpooled(**changes: Any) -> Any:
    """Django's connection again, with these changes to its settings. It connects on first use."""
    own = connections["default"].copy()
    own.settings_dict["OPTIONS"].pop("pool", None)
    own.settings_dict |= changes
    return own


@contextmanager
def outside_pool(**changes: Any) -> Iterator[Any]:
    """Meanwhile, all of this thread's queries go through such a connection."""
    usual = connections["default"]
    with closing(unpooled(**changes)) as own:
        connections["default"] = own
        try:
            yield own
        finally:
            connections["default"] = usual

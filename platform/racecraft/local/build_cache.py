"""Keeps the latest builds of local entries, away from their folders."""

from collections.abc import Iterator

from simulation.entry.model import Entry
from simulation.user_cache import CachedFile

KEPT_BUILDS = 20


class CachedBuild(CachedFile):
    def __init__(self, entry: Entry) -> None:
        super().__init__("builds", _sources(entry), most=KEPT_BUILDS)


def _sources(entry: Entry) -> Iterator[bytes]:
    from simulation.sandbox.tree.toolchains import fingerprint

    yield repr(fingerprint()).encode()
    for path, data in sorted(entry.files.items()):
        yield from (repr(path).encode(), data)

"""Finds the programs that share code. It needs no Django, and can run as a process of its own.

Run as one, it takes the pickled arguments of `compare` and prints its findings as JSON.
"""

import json
import os
import pickle
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from itertools import compress
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from competitions.entries.fingerprints import Fingerprint, fingerprint

MIN_PERCENT = 50
MIN_PASSAGES = 40  # about five lines
# Among this many different programs, what most of them hold was handed out to all.
CROWD = 10
MAX_PAIRS = 500

Files = Mapping[str, Fingerprint]


@dataclass(frozen=True)
class Source:
    entry_id: int
    files: dict[str, bytes]
    is_cut_short: bool
    sha256: str  # of the whole entry


@cache
def _shipped_fingerprint(path: str, source: bytes) -> Fingerprint:
    """The trained samples take longer to read than a class's entries."""
    return fingerprint(path, source)


def compare(sources: Sequence[Source], shipped: Iterable[tuple[str, bytes]]) -> dict[str, Any]:
    """`shipped` holds the files that everybody was given."""
    given = [_shipped_fingerprint(*file) for file in shipped]
    groups = _identical(sources, {file.digest for file in given})
    own = _own_passages([files for _, files in groups], _passages(given))
    pairs = list(_close_pairs(own))

    def side(index: int, other: int) -> dict[str, Any]:
        (entry_ids, files), shared = groups[index], own[index] & own[other]
        percent = 100 * len(shared) // len(own[index])
        return {"entries": entry_ids, "percent": percent, "places": _places(files, shared)}

    return {
        "compared": len(sources),
        "identical": [entry_ids for entry_ids, _ in groups if len(entry_ids) > 1],
        "similar": [
            [side(first, second), side(second, first)]
            for _, first, second in nlargest(MAX_PAIRS, pairs, key=lambda pair: pair[0])
        ],
        "left_off": max(len(pairs) - MAX_PAIRS, 0),
        "cut_short": [source.entry_id for source in sources if source.is_cut_short],
    }


def _identical(sources: Sequence[Source], given: set[bytes]) -> list[tuple[list[int], Files]]:
    """Each different program, with the entries that hold it."""
    entry_ids = defaultdict(list)
    programs: dict[Any, Files] = {}
    for source in sources:
        files = {path: fingerprint(path, text) for path, text in source.files.items()}
        if own := frozenset(file.digest for file in files.values()) - given:
            # Two that were cut short may differ in what was not read.
            key = own, source.is_cut_short and source.sha256
            entry_ids[key].append(source.entry_id)
            programs.setdefault(key, files)
    return [(entry_ids[key], files) for key, files in programs.items()]


def _own_passages(programs: Sequence[Files], given: set[int]) -> list[set[int]]:
    own = [_passages(files.values()) - given for files in programs]
    if len(own) < CROWD:
        return own
    common = {passage for passage, count in _holders(own).items() if 2 * count > len(own)}
    return [passages - common for passages in own]


def _close_pairs(own: Sequence[set[int]]) -> Iterator[tuple[float, int, int]]:
    """How close each is, and its two programs."""
    if not own:
        return
    # Sorted, two programs have as their longest common subsequence just the passages that they
    # share, wherever these stand. One that nobody else holds would only slow the search.
    holders = _holders(own)
    sequences = [sorted(p for p in passages if holders[p] > 1) for passages in own]
    shared = cdist(sequences, sequences, scorer=LCSseq.similarity, score_cutoff=MIN_PASSAGES)
    for first, second in np.argwhere(np.triu(shared, 1)).tolist():
        shares = [int(shared[first, second]) / len(own[index]) for index in (first, second)]
        if 100 * max(shares) >= MIN_PERCENT:
            yield sum(shares), first, second


def _holders(own: Sequence[set[int]]) -> Counter[int]:
    return Counter(passage for passages in own for passage in passages)


def _passages(files: Iterable[Fingerprint]) -> set[int]:
    return {passage for file in files for passage in file.passages}


def _places(files: Files, shared: set[int]) -> list[tuple[str, int, int]]:
    return [
        (path, min(lines), max(lines))
        for path, file in files.items()
        if (lines := list(compress(file.lines, map(shared.__contains__, file.passages))))
    ]


if __name__ == "__main__":
    os.nice(10)
    print(json.dumps(compare(*pickle.load(sys.stdin.buffer))))

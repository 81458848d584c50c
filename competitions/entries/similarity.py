"""Finds entries whose code is identical or nearly so. It is for organizers."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, compress

from django.core.files.storage import default_storage

from competitions.contests.models import Competition
from competitions.contests.permissions import User
from competitions.entries.fingerprints import Fingerprint, fingerprint, is_source
from competitions.entries.models import Entry
from competitions.entries.selectors import all_entries, latest_versions
from simulation.registry import get_discipline

MAX_SOURCE_BYTES = 200_000  # read of one entry
MIN_PERCENT = 50
MIN_PASSAGES = 40  # about five lines
# Among this many different programs, what most of them hold was handed out to all.
CROWD = 10


@dataclass(frozen=True)
class Place:
    path: str
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Side:
    entries: Sequence[Entry]  # more than one if they are identical
    percent: int  # of its own code, which the other side has too
    places: Sequence[Place]


@dataclass(frozen=True)
class Report:
    compared: int
    identical: Sequence[Sequence[Entry]]
    similar: Sequence[tuple[Side, Side]]  # the closest first
    cut_short: Sequence[Entry]  # those with more source than is read


@dataclass(frozen=True)
class _Code:
    files: dict[str, Fingerprint]
    is_cut_short: bool


def similarity_report(user: User, competition: Competition) -> Report:
    """Compares each team's version that counts: the pinned one, or else its latest ready one."""
    ready = all_entries(user, competition).filter(
        status=Entry.Status.READY, entrant__is_baseline=False
    )
    chosen = [*latest_versions(ready), *ready.filter(is_pinned=True)]
    entries = sorted({e.entrant_id: e for e in chosen}.values(), key=lambda e: e.entrant_id)
    code = {entry: _code_in(entry.archive) for entry in entries}
    shipped = _shipped(competition.discipline)
    shipped_digests = {file.digest for file in shipped}

    by_digests = defaultdict(list)
    for entry in entries:
        if own := frozenset(f.digest for f in code[entry].files.values()) - shipped_digests:
            # Two that were cut short may differ in what was not read.
            by_digests[own, code[entry].is_cut_short and entry.sha256].append(entry)
    groups = list(by_digests.values())
    return Report(
        compared=len(entries),
        identical=[group for group in groups if len(group) > 1],
        similar=_similar(groups, [code[group[0]] for group in groups], _passages(shipped)),
        cut_short=[entry for entry in entries if code[entry].is_cut_short],
    )


def _similar(
    groups: Sequence[Sequence[Entry]], programs: Sequence[_Code], shipped: set[int]
) -> list[tuple[Side, Side]]:
    own = [_passages(program.files.values()) - shipped for program in programs]
    if len(own) >= CROWD:
        holders = Counter(passage for passages in own for passage in passages)
        common = {passage for passage, count in holders.items() if 2 * count > len(own)}
        own = [passages - common for passages in own]

    def side(index: int, shared: set[int]) -> Side:
        percent = 100 * len(shared) // len(own[index])
        return Side(groups[index], percent, _places(programs[index], shared))

    pairs = []
    for first, second in combinations(range(len(own)), 2):
        shared = own[first] & own[second]
        smaller = min(len(own[first]), len(own[second]))
        if len(shared) >= MIN_PASSAGES and 100 * len(shared) >= MIN_PERCENT * smaller:
            pairs.append((side(first, shared), side(second, shared)))
    return sorted(pairs, key=lambda pair: -pair[0].percent - pair[1].percent)


def _places(code: _Code, shared: set[int]) -> list[Place]:
    return [
        Place(path, min(lines), max(lines))
        for path, file in code.files.items()
        if (lines := list(compress(file.lines, map(shared.__contains__, file.passages))))
    ]


def _passages(files: Iterable[Fingerprint]) -> set[int]:
    return {passage for file in files for passage in file.passages}


@cache
def _shipped(discipline_name: str) -> list[Fingerprint]:
    """The starters and samples, and an empty file, such as most packages have."""
    discipline = get_discipline(discipline_name)
    entries = [starter.entry for starter in discipline.starters().values()]
    entries += map(discipline.sample, discipline.sample_names())
    files = {("__init__.py", b"")} | {file for entry in entries for file in entry.files.items()}
    return [fingerprint(path, source) for path, source in files if is_source(path)]


@lru_cache(maxsize=256)
def _code_in(archive: str) -> _Code:
    """Small files come first, since a large one is more often a library or a table of weights."""
    files, room = {}, MAX_SOURCE_BYTES
    with default_storage.open(archive) as stored, zipfile.ZipFile(stored) as entry:
        sources = [member for member in entry.infolist() if is_source(member.filename)]
        for member in sorted(sources, key=lambda member: member.file_size):
            if room > 0:
                with entry.open(member) as source:
                    files[member.filename] = fingerprint(member.filename, source.read(room))
            room -= member.file_size
    return _Code(files, is_cut_short=room < 0)

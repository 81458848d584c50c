"""Finds the files of a ROS map, in a folder or in a zip, among the others that travel with it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath, PurePosixPath

from simulation.entry.archive import zip_members
from simulation.entry.members import Member, is_clutter, quoted
from simulation.errors import BadInput
from simulation.f1tenth.maps.settings import MAX_YAML_BYTES, Settings, read_settings
from simulation.names import one_line

MAX_FILE_BYTES = 72 * 2**20  # the largest image, as a PGM
MAX_TABLE_BYTES = 8 * 2**20
YAML_SUFFIXES = (".yaml", ".yml")
IMAGE_SUFFIXES = (".png", ".pgm", ".pnm", ".ppm", ".pbm", ".bmp", ".jpg", ".jpeg")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_CENTRELINE = re.compile(r"(?:cent(?:er|re)|mid(?:dle)?)line")

Listing = Mapping[PurePath, Member]


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class RosFiles:
    name: str
    settings: Settings
    image: File
    centreline: File | None


@contextmanager
def blaming(filename: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        name = one_line(filename)[:100]
        if str(error).startswith(f"{name}: "):
            raise
        raise BadInput(f"{name}: {error}") from error


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(
            "The zip is damaged, encrypted or unusual. Make a plain zip of the map's files."
        ) from error


def is_yaml(path: PurePath) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES


def is_image(path: PurePath) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def in_zip(data: bytes) -> RosFiles | None:
    """None if it holds no part of a ROS map. Nothing is opened but the zip itself."""
    with _unpacking():
        members = {PurePosixPath(each.path.replace("\\", "/")): each for each in zip_members(data)}
    listing: Listing = {
        path: replace(member, read=_unpacking()(member.read))
        for path, member in members.items()
        if member.is_regular and not any(map(is_clutter, path.parts))
    }
    yaml_path = _only_yaml(listing)
    return _gathered(listing, yaml_path) if yaml_path else None


def on_disk(path: Path) -> RosFiles | None:
    """From its folder, its YAML, its image, or its path without extension as the gym takes it.
    None if the path is anything else."""
    if path.is_dir():
        listing = _listed(path)
        if not any(map(is_yaml, listing)) and (beside := _as_in_gym(path)):
            return beside
        yaml_path = _only_yaml(listing)
        return _gathered(listing, yaml_path) if yaml_path else None
    if not path.exists():
        return _as_in_gym(path)
    if is_yaml(path):
        return _gathered(_listed(path.parent) | {path: _member(path)}, path)
    if is_image(path):
        listing = _listed(path.parent) | {path: _member(path)}
        return _gathered(listing, _yaml_of(listing, path), path)
    return None


def _as_in_gym(path: Path) -> RosFiles | None:
    listing = _listed(path.parent)
    yaml_paths = _named(listing, path.name, YAML_SUFFIXES)
    images = _named(listing, path.name, IMAGE_SUFFIXES)
    if images:
        return _gathered(listing, _yaml_of(listing, images[0]), images[0])
    return _gathered(listing, yaml_paths[0]) if yaml_paths else None


def _listed(folder: Path) -> dict[PurePath, Member]:
    wanted = {*YAML_SUFFIXES, *IMAGE_SUFFIXES, *_TABLE_SUFFIXES, ".xml"}
    paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in wanted]
    return {path: _member(path) for path in paths if path.is_file() and not is_clutter(path.name)}


def _member(path: Path) -> Member:
    return Member(path.name, path.stat().st_size, path.read_bytes)


def _read(listing: Listing, path: PurePath, most_bytes: int) -> File:
    with blaming(path.name):
        if listing[path].size > most_bytes:
            raise BadInput(f"It is larger than such a file may be, {most_bytes // 2**10:,} kB.")
        return File(path.name, listing[path].read())


def _named(listing: Listing, stem: str, suffixes: tuple[str, ...]) -> list[PurePath]:
    """In any letter case, the exact one first, and in the order of `suffixes`."""
    paths = [
        path
        for suffix in suffixes
        for path in listing
        if path.name.casefold() == f"{stem}{suffix}".casefold()
    ]
    return sorted(paths, key=lambda path: path.stem != stem)


def _map_yamls(listing: Listing) -> list[PurePath]:
    """Without the YAML files that hold a planner's settings."""
    return [
        path
        for path, member in listing.items()
        if is_yaml(path)
        and member.size <= MAX_YAML_BYTES
        and re.search(rb"(?m)^\W*origin\W*:", member.read().replace(b"\0", b""))
    ]


def _only_yaml(listing: Listing) -> PurePath | None:
    paths = _map_yamls(listing) or [path for path in listing if is_yaml(path)][:1]
    paths = [
        path for path in paths if _letters(path.stem) == _letters(path.parent.name) != ""
    ] or paths
    if len(paths) > 1:
        raise BadInput(
            f"It holds {len(paths)} maps, such as {quoted(paths[0].name)} and "
            f"{quoted(paths[1].name)}. Give one at a time."
        )
    is_torcs = any(path.suffix.lower() == ".xml" for path in listing)  # its images are textures
    if not paths and not is_torcs and any(map(is_image, listing)):
        raise no_yaml()
    return paths[0] if paths else None


def no_yaml() -> BadInput:
    return BadInput(
        "The map's YAML file is missing, which gives the image's resolution and origin. Keep both "
        "files in one folder, or upload a zip of both."
    )


def _yaml_of(listing: Listing, image: PurePath) -> PurePath:
    name = image.name.encode(errors="replace").lower()
    paths = _named(listing, image.stem, YAML_SUFFIXES) or [
        path for path in _map_yamls(listing) if name in listing[path].read().lower()
    ]
    if not paths:
        raise no_yaml()
    return paths[0]


def _gathered(listing: Listing, yaml_path: PurePath, image: PurePath | None = None) -> RosFiles:
    with blaming(yaml_path.name):
        settings = read_settings(_read(listing, yaml_path, MAX_YAML_BYTES).data)
        if isinstance(yaml_path, Path) and not image:  # only then may it lead out of its folder
            elsewhere = yaml_path.parent / settings.image
            if os.path.isfile(elsewhere):  # noqa: PTH113 (Path raises for a name too long)
                listing = {**listing, elsewhere: _member(elsewhere)}
        image = image or _image_of(listing, yaml_path, PurePosixPath(settings.image))
    table = _centreline_of(listing, yaml_path)
    return RosFiles(
        re.sub(r"(?i)(?<=.)[-_ ]map$", "", yaml_path.stem),
        settings,
        _read(listing, image, MAX_FILE_BYTES),
        _read(listing, table, MAX_TABLE_BYTES) if table else None,
    )


def _image_of(listing: Listing, yaml_path: PurePath, stated: PurePath) -> PurePath:
    """The one that the YAML names, wherever it has moved, or else the one named as the YAML is."""
    meant = yaml_path.parent / stated
    if meant in listing and not stated.is_absolute():
        return meant
    for stem, suffixes in (
        (stated.stem, (stated.suffix,)),
        (yaml_path.stem, IMAGE_SUFFIXES),
        (stated.stem, IMAGE_SUFFIXES),
    ):
        if paths := _named(listing, stem, suffixes):
            return min(paths, key=lambda path: path.parent != yaml_path.parent)
    raise BadInput(
        f"Its image, {quoted(stated.name or f'{yaml_path.stem}.png')}, is missing. Keep both "
        "files in one folder, or upload a zip of both."
    )


def _centreline_of(listing: Listing, yaml_path: PurePath) -> PurePath | None:
    """The one that is named after the map, or else the only one beside the only map."""
    tables = [path for path in listing if path.suffix.lower() in _TABLE_SUFFIXES]
    lines = [path for path in tables if _CENTRELINE.search(_letters(path.stem))]
    name = _letters(yaml_path.stem)
    named = [path for path in lines if _CENTRELINE.sub("", _letters(path.stem)) == name]
    if not named and len(lines) == len(_map_yamls(listing)) == 1:
        named = lines
    # A table that is just named as the map may be a raceline, unless it has a track's widths.
    named = named or [
        path
        for path in [path for path in tables if _letters(path.stem) == name][:1]
        if listing[path].size <= MAX_TABLE_BYTES and b"w_tr_left" in listing[path].read()
    ]
    return min(named, key=lambda path: path.parent != yaml_path.parent, default=None)


def _letters(stem: str) -> str:
    return re.sub(r"[\W_]|map", "", stem.casefold())

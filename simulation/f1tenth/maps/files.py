"""Finds the files of a ROS map, in a folder or an archive, among the others beside them."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath

from simulation.errors import BadInput
from simulation.f1tenth.maps.settings import MAX_YAML_BYTES, Settings, read_settings
from simulation.files.archives import Member, members_in, members_of
from simulation.files.paths import folded, is_clutter, meant, suffix_of
from simulation.files.text import unicode_text
from simulation.names import one_line, quoted

MAX_FILE_BYTES = 72 * 2**20  # the largest image, as a PGM
MAX_YAML_FILES = 1000
MAX_TABLE_BYTES = 8 * 2**20
YAML_SUFFIXES = (".yaml", ".yml")
IMAGE_SUFFIXES = (".png", ".pgm", ".pnm", ".ppm", ".pbm", ".bmp", ".jpg", ".jpeg")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_CENTRELINE = re.compile(r"(?:cent(?:er|re)|mid(?:dle)?)line")
_ORIGIN = re.compile(r"""(?im)(?:^|[{,])[^\w\n{,]{0,20}origin\W{0,20}:""")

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


def is_yaml(path: str | PurePath) -> bool:
    return suffix_of(path) in YAML_SUFFIXES


def is_image(path: str | PurePath) -> bool:
    return suffix_of(path) in IMAGE_SUFFIXES


def in_archive(data: bytes) -> RosFiles | None:
    """None if it holds no part of a ROS map. Nothing is opened but the archive itself."""
    return _only_map(
        {PurePosixPath(each.path): each for each in members_of(data) if each.is_regular}
    )


def _only_map(listing: Listing) -> RosFiles | None:
    yaml_path = _only_yaml(listing)
    return _gathered(listing, yaml_path) if yaml_path else None


def on_disk(path: Path) -> RosFiles | None:
    """From its folder, its YAML, its image, or its path without extension as the gym takes it.
    None if the path is anything else."""
    if path.is_dir():
        listing = _listed(path)
        if any(map(is_yaml, listing)):
            return _only_map(listing)
        return _as_in_gym(path) or _only_map(
            {path / each.path: each for each in members_in(path) if each.is_regular}
        )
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
    paths = [path for path in sorted(folder.iterdir()) if suffix_of(path) in wanted]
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
        if folded(meant(path).name) == folded(f"{stem}{suffix}")
    ]
    return sorted(paths, key=lambda path: path.stem != stem)


def _map_yamls(listing: Listing) -> list[PurePath]:
    """Without the YAML files that hold a planner's settings."""
    paths = [path for path in listing if is_yaml(path) and listing[path].size <= MAX_YAML_BYTES]
    if len(paths) > MAX_YAML_FILES:
        raise BadInput(f"It is among over {MAX_YAML_FILES:,} YAML files. Give the map alone.")
    return [path for path in paths if _ORIGIN.search(unicode_text(listing[path].read()))]


def _only_yaml(listing: Listing) -> PurePath | None:
    paths = _map_yamls(listing) or [path for path in listing if is_yaml(path)][:1]
    paths = [
        path for path in paths if _letters(meant(path).stem) == _letters(path.parent.name) != ""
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
    paths = _named(listing, image.stem, YAML_SUFFIXES) or [
        path
        for path in _map_yamls(listing)
        if folded(image.name) in folded(unicode_text(listing[path].read()))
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
        re.sub(r"(?i)(?<=.)[-_ ]map$", "", meant(yaml_path).stem),
        settings,
        _read(listing, image, MAX_FILE_BYTES),
        _read(listing, table, MAX_TABLE_BYTES) if table else None,
    )


def _image_of(listing: Listing, yaml_path: PurePath, stated: PurePath) -> PurePath:
    """The one that the YAML names, wherever it has moved, or else the one named as the YAML is."""
    if yaml_path.parent / stated in listing and not stated.is_absolute():
        return yaml_path.parent / stated
    for stem, suffixes in (
        (stated.stem, (stated.suffix,)),
        (meant(yaml_path).stem, IMAGE_SUFFIXES),
        (stated.stem, IMAGE_SUFFIXES),
    ):
        if paths := _named(listing, stem, suffixes):
            return min(paths, key=lambda path: path.parent != yaml_path.parent)
    name = stated.name or f"{meant(yaml_path).stem}.png"
    raise BadInput(
        f"Its image, {quoted(name)}, is missing. Keep both files in one folder, or upload a zip "
        "of both."
    )


def _centreline_of(listing: Listing, yaml_path: PurePath) -> PurePath | None:
    """The one that is named after the map, or else the only one beside the only map."""
    tables = [path for path in listing if suffix_of(path) in _TABLE_SUFFIXES]
    lines = [path for path in tables if _CENTRELINE.search(_letters(meant(path).stem))]
    name = _letters(meant(yaml_path).stem)
    named = [path for path in lines if _CENTRELINE.sub("", _letters(meant(path).stem)) == name]
    if not named and len(lines) == len(_map_yamls(listing)) == 1:
        named = lines
    # A table that is just named as the map may be a raceline, unless it has a track's widths.
    named = named or [
        path
        for path in [path for path in tables if _letters(meant(path).stem) == name][:1]
        if listing[path].size <= MAX_TABLE_BYTES
        and "w_tr_left" in unicode_text(listing[path].read()).lower()
    ]
    return min(named, key=lambda path: path.parent != yaml_path.parent, default=None)


def _letters(stem: str) -> str:
    return re.sub(r"[\W_]|map", "", folded(stem))

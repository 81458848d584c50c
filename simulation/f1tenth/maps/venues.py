"""Maps as venues. The readers are imported where they are used, since a map that has been read
before needs none of their libraries."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic_core import from_json, to_json

from simulation.circuit.importers.centreline_table import NoTrack
from simulation.discipline import Json, Venue
from simulation.errors import BadInput
from simulation.f1tenth.maps import files
from simulation.f1tenth.maps.model import area_m2, map_of
from simulation.files.archives import is_archive
from simulation.names import one_line, venue_name
from simulation.user_cache import CachedFile

if TYPE_CHECKING:
    from PIL.Image import Image

ORDINARY_VENUE = "hall"
MAX_VENUE_BYTES = 64 * 2**20
KEPT_MAPS = 100
VENUE_FILES = (
    "A file can be a zip of a ROS map (its YAML, its PNG or PGM, and its centreline CSV if it has "
    "one), or a circuit track (.xml, .csv or .toml), which is raced at 1:10."
)

_F1TENTH = Path(__file__).parents[1]
_CIRCUIT = _F1TENTH.parent / "circuit"


def shipped_venues() -> dict[str, Path]:
    return {path.stem: path for home in (_CIRCUIT, _F1TENTH) for path in home.glob("tracks/*.toml")}


def open_venue(path: Path, *, needs_loop: bool = True) -> Venue:
    """A map on this machine. What is derived from its files is kept in the user's cache."""
    path = path.absolute()
    with files.blaming(path.name):
        if ros := files.on_disk(path):
            table = ros.centreline or files.File("", b"")
            content = [to_json([ros.name, ros.settings, table.name]), ros.image.data, table.data]
            venue = _remembered(content, lambda: _from_ros(ros))
        else:
            name, data = _track_in(path) if path.is_dir() else (path.name, _read(path))
            venue = _remembered([to_json(one_line(name)), data], lambda: _parsed(name, data))
        if needs_loop:
            map_of(venue).require_loop()
    return venue


def parse_venue(filename: str, data: bytes) -> Venue:
    """It opens and keeps nothing, so it is safe for uploads and for hidden maps."""
    venue = _parsed(filename, data)
    map_of(venue).require_loop()
    return venue


def generate_venue(seed: int) -> Venue:
    from simulation.circuit.venues import generate_venue as generate_circuit
    from simulation.f1tenth.maps.scaled import from_circuit
    from simulation.seeds import derive_seed

    return from_circuit(generate_circuit(derive_seed(seed, "map", bits=256)))


def venue_facts(venue: Venue) -> Json:
    track = map_of(venue)
    x, y, yaw = track.start_shown
    assert track.document.loop
    return {
        "description": track.document.description,
        "length_m": round(track.length_m, 2),
        "min_width_m": round(float((track.left_m + track.right_m).min()), 2),
        "direction": "anticlockwise" if area_m2(track.centreline) > 0 else "clockwise",
        "start": [x, y, yaw],
        "centreline": track.document.loop.source,
        "wall_segments": len(track.walls),
    }


def venue_picture(venue: Venue) -> "Image":
    from simulation.f1tenth.maps.picture import map_picture

    return map_picture(map_of(venue))


def scene(venue: Venue) -> Json:
    track = map_of(venue)
    document = track.document
    drawn: Json = {
        "length_m": round(track.length_m, 2),
        "walls": document.walls,
        "road": document.road_rings,
        "centreline": document.loop.centreline if document.loop else [],
    }
    if document.loop:
        start = [*track.start_shown, float(track.left_m[0]), float(track.right_m[0])]
        drawn["start"] = dict(zip(("x_m", "y_m", "yaw", "left_m", "right_m"), start, strict=True))
    return drawn


def _track_in(folder: Path) -> tuple[str, bytes]:
    from simulation.circuit.importers.files import track_in_folder

    try:
        return track_in_folder(folder)
    except NoTrack as error:
        raise BadInput(
            "It holds no map: neither a YAML file with its image, nor a track."
        ) from error


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_VENUE_BYTES + 1)
    if len(data) > MAX_VENUE_BYTES:
        raise BadInput(f"It is larger than a map file may be, {MAX_VENUE_BYTES // 2**20} MB.")
    return data


def _parsed(filename: str, data: bytes) -> Venue:
    if is_archive(data):
        if ros := files.in_archive(data):
            return _from_ros(ros)
    elif files.is_image(filename):
        raise files.no_yaml()
    elif files.is_yaml(filename):
        raise BadInput("The map's image is missing. Upload a zip of the YAML file and its image.")

    from simulation.f1tenth.maps.readers import read_map_file

    try:
        venue = read_map_file(filename, data)
    except NoTrack as error:
        raise BadInput(f"It is not a map. {VENUE_FILES}") from error
    return _named(venue.name, venue.document)


def _from_ros(ros: files.RosFiles) -> Venue:
    from simulation.f1tenth.maps.ros import ros_document

    return _named(ros.name, ros_document(ros))


def _named(name: str, document: Json) -> Venue:
    return Venue(venue_name(name, "Map"), document)


def _remembered(content: list[bytes], read: Callable[[], Venue]) -> Venue:
    kept = CachedFile("maps", [_readers_version(), *content], most=KEPT_MAPS)
    with suppress(ValueError, TypeError):
        venue = Venue(**from_json(kept.get() or b""))
        map_of(venue)
        return venue
    venue = read()
    map_of(venue)
    kept.put(to_json(venue))
    return venue


@cache
def _readers_version() -> bytes:
    sources = sorted(
        path
        for home in (_F1TENTH / "maps", _CIRCUIT, _CIRCUIT.with_name("files"))
        for path in home.glob("**/*.py")
    )
    return to_json([path.stat().st_mtime_ns for path in sources])

"""Finds the one track in an archive or a folder, among the textures and notes beside it."""

from collections.abc import Iterable

from simulation.circuit.importers.centreline_table import NoTrack
from simulation.errors import BadInput
from simulation.files.archives import Member
from simulation.files.paths import folded, meant, suffix_of
from simulation.files.text import unicode_text
from simulation.names import megabytes, quoted

MAX_FILE_BYTES = 8 * 2**20
# The first of these kinds that is there holds the track.
_KINDS = ({".xml"}, {".csv", ".tsv", ".toml"}, {".xlsx", ".xls", ".ods"}, {".json"})


def only_track(members: Iterable[Member]) -> tuple[str, bytes]:
    """Its file's name and bytes. Nothing is written."""
    regular = [member for member in members if member.is_regular]
    for suffixes in _KINDS:
        found = [member for member in regular if suffix_of(member.path) in suffixes]
        if sum(member.size for member in found) > MAX_FILE_BYTES:
            raise BadInput(f"Its track files take over {megabytes(MAX_FILE_BYTES)} unpacked.")
        if tracks := _torcs_tracks(found) if ".xml" in suffixes else found:
            break
    else:
        raise NoTrack("It holds no TORCS track (.xml), centreline (.csv) or plan (.toml).")
    if len(tracks) > 1:
        raise BadInput(
            f"It holds {len(tracks)} tracks, such as {quoted(tracks[0].path)} and "
            f"{quoted(tracks[1].path)}. Give one at a time."
        )
    return meant(tracks[0].path).name, tracks[0].read()


def _torcs_tracks(xml: list[Member]) -> list[Member]:
    """TORCS itself loads the file that is named as its folder."""
    tracks = [member for member in xml if "Main Track" in unicode_text(member.read())]
    paths = {member: meant(folded(member.path)) for member in tracks}
    return [member for member, path in paths.items() if path.stem == path.parent.name] or tracks

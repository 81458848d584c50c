"""Finds the one track in a zip, among the textures and notes that travel with it."""

from pathlib import PurePosixPath

from simulation.circuit.importers.centreline_table import NoTrack
from simulation.entry.archive import zip_members
from simulation.entry.members import is_clutter, quoted
from simulation.errors import BadInput

_SUFFIXES = {".xml", ".csv", ".tsv", ".toml"}


def only_track(data: bytes, most_bytes: int) -> tuple[str, bytes]:
    """Its file's name and bytes. Nothing is written, and no more than `most_bytes` unpacked."""
    files, unpacked = {}, 0
    try:
        for member in zip_members(data):
            path = PurePosixPath(member.path.replace("\\", "/"))
            is_wanted = path.suffix.lower() in _SUFFIXES and not any(map(is_clutter, path.parts))
            if is_wanted and member.is_regular:
                unpacked += member.size
                if unpacked <= most_bytes:
                    files[path] = member.read()
    except BadInput as error:
        raise BadInput(
            "The zip is damaged, encrypted or unusual. Unpack it and give the track's file."
        ) from error
    if unpacked > most_bytes:
        raise BadInput(f"Its track files take over {most_bytes // 2**20} MB unpacked.")

    xml = [path for path in files if path.suffix.lower() == ".xml"]
    torcs = [path for path in xml if b"Main Track" in files[path]]
    # TORCS itself loads the file that is named as its folder.
    tracks = [path for path in torcs if path.stem == path.parent.name] or torcs
    tracks = tracks or [path for path in files if path not in xml]
    if not tracks:
        raise NoTrack("It holds no TORCS track (.xml), centreline (.csv) or plan (.toml).")
    if len(tracks) > 1:
        raise BadInput(
            f"It holds {len(tracks)} tracks, such as {quoted(str(tracks[0]))} and "
            f"{quoted(str(tracks[1]))}. Give one at a time."
        )
    return tracks[0].name, files[tracks[0]]

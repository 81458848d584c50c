"""A replay as one HTML file. It holds what the viewer is sent, and so no seed and no output."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from competitions.matches.live import wire
from competitions.matches.live.playback import chunk_message, event_messages
from racecraft.portable.inlining import data_address, import_map, licences
from racecraft.portable.rendering import render
from simulation.discipline import Json
from simulation.recording import CHUNK_TICKS
from simulation.registry import get_discipline
from simulation.replay import Replay


def replay_programme(replay: Replay) -> Json:
    return {
        "type": "programme",
        "mode": "replay",
        "match": 0,
        "show": f"replay-{replay.record.result.digest}",
        "has_replay": True,
        "frames": replay.frame_count,
        "chunk_frames": CHUNK_TICKS,
    }


def offline_page(
    replay: Replay, *, title: str = "", start: str = "", telemetry: Sequence[Json] = ()
) -> str:
    """`start` is the query of a link to a moment, and `telemetry` is as shell.html takes it."""
    shown = replay.presentation
    drawing = f"viewer/disciplines/{get_discipline(shown.discipline).name}.js"
    entries = ("viewer/main.js", "viewer/sharing/offline.js", drawing)
    modules = import_map(*entries)
    opening = (wire.presentation_message(shown), *event_messages(replay))
    return render(
        "viewer/offline.html",
        data_address,
        title=title or shown.venue_name,
        start=start,
        telemetry=telemetry,
        import_map=modules,
        import_map_hash=_base64(sha256(modules.encode()).digest()),
        programme=replay_programme(replay),
        opening=[_base64(message) for message in opening],
        chunks=[_base64(chunk_message(replay, chunk)) for chunk in range(replay.chunk_count)],
        licences=licences(*entries),
    )


def _base64(data: bytes) -> str:
    return b64encode(data).decode()

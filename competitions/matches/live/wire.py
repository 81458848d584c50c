"""The binary messages that spectators get. static/viewer/wire.js reads them."""

import struct
import zlib
from enum import IntEnum
from typing import NamedTuple

from pydantic_core import from_json, to_json

from simulation.discipline import Json
from simulation.results import Presentation


class Kind(IntEnum):
    PRESENTATION = 1
    FRAMES = 2
    END = 3
    EVENTS = 4


class Header(NamedTuple):
    kind: int
    first_frame: int = 0  # for END, how many frames there were
    frame_count: int = 0
    airs_at: float = 0.0  # when `first_frame` is on screen, in seconds since 1970; 0 in replays


_HEADER = struct.Struct("<BIId")


def read_header(message: bytes) -> Header:
    return Header(*_HEADER.unpack_from(message))


def presentation_message(presentation: Presentation) -> bytes:
    return _HEADER.pack(*Header(Kind.PRESENTATION)) + zlib.compress(to_json(presentation))


def frames_message(first_frame: int, count: int, packed: bytes, airs_at: float = 0.0) -> bytes:
    return _HEADER.pack(Kind.FRAMES, first_frame, count, airs_at) + packed


def events_message(first_frame: int, count: int, events: list[Json], airs_at: float = 0.0) -> bytes:
    """All the events of `count` frames."""
    return _HEADER.pack(Kind.EVENTS, first_frame, count, airs_at) + zlib.compress(to_json(events))


def read_events(message: bytes) -> list[Json]:
    events: list[Json] = from_json(zlib.decompress(message[_HEADER.size :]))
    return events


def end_message(frame_count: int, airs_at: float) -> bytes:
    return _HEADER.pack(Kind.END, frame_count, 0, airs_at)

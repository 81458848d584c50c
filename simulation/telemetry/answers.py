"""What the viewer asks about a seat. The site, a local window and a file all answer from here."""

import re
import time
from base64 import b64encode
from io import BytesIO
from math import ceil, inf, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.replay import fitting_together
from simulation.telemetry.rerun import Unfinished
from simulation.telemetry.seat import Telemetry

MOST_PAGE_TICKS = 250
PATIENCE_SECONDS = 0.05
_EARLIER_PRINTS = 20  # ticks' worth, so that a page shows what led up to its first tick
_DECIMALS = 4
_MOST_VALUES = 120  # of one sensor on one tick; the CSV file has them all
_MOST_PICTURE_BYTES = 2**20  # on one page, before they are compressed


@fitting_together()
def answer(telemetry: Telemetry, path: str, patience_seconds: float = PATIENCE_SECONDS) -> Json:
    """Far into a long replay, `ticks/N` may answer `{"pending": share}`: ask again."""
    replay, seat, analyst = telemetry.replay, telemetry.seat, telemetry.analyst
    if path == "about":
        return _about(telemetry)
    if asked := re.fullmatch(r"(ticks|laps)/([0-9]{1,9})", path):
        part, number = asked[1], int(asked[2])
        first = number * _page_ticks(telemetry)
        if part == "ticks" and first < replay.frame_count:
            return _page(telemetry, first, time.monotonic() + patience_seconds)
        if part == "laps" and 1 <= number <= analyst.lap_count(replay, seat):
            return analyst.lap(replay, seat, number)
    raise BadInput(f"This seat's telemetry has no part {path[:40]!r}.")


@fitting_together()
def everything(telemetry: Telemetry) -> dict[str, Json]:
    """Every answer by its path, for a viewer that has nobody to ask."""
    laps = range(1, telemetry.analyst.lap_count(telemetry.replay, telemetry.seat) + 1)
    pages = range(-(-telemetry.replay.frame_count // _page_ticks(telemetry)))
    paths = ["about", *(f"ticks/{page}" for page in pages), *(f"laps/{lap}" for lap in laps)]
    return {path: answer(telemetry, path, inf) for path in paths}


def plain(values: NDArray[Any]) -> list[Any]:
    """As JSON, with None for NaN."""
    rounded = (np.round(values, _DECIMALS) + 0.0).astype(object)
    rounded[~np.isfinite(values)] = None
    return rounded.tolist()


def _about(telemetry: Telemetry) -> Json:
    replay, seat, analyst = telemetry.replay, telemetry.seat, telemetry.analyst
    controls = [control.name for control in telemetry.discipline.controls]
    return {
        "frames": replay.frame_count,
        "page_ticks": _page_ticks(telemetry),
        "laps": analyst.lap_count(replay, seat),
        "setup": replay.record.setups[seat],
        "sensors": {
            each.name: _unit(analyst.sensor_units.get(each.name, ""), each.shape)
            for each in telemetry.sensors
        },
        "cameras": {each.name: each.shape[:2] for each in telemetry.cameras},
        "controls": {name: analyst.control_units.get(name, "") for name in controls},
        "has_printed": bool(telemetry.printed),
    }


def _page_ticks(telemetry: Telemetry) -> int:
    tick_bytes = sum(prod(each.shape) for each in telemetry.cameras)
    return min(MOST_PAGE_TICKS, ceil(_MOST_PICTURE_BYTES / max(tick_bytes, 1)))


def _strip(pictures: NDArray[np.uint8]) -> str:
    """One PNG, with each picture under the one before."""
    from PIL import Image

    file = BytesIO()
    Image.fromarray(np.concatenate(pictures)).save(file, "PNG", compress_level=3)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def _stride(shape: tuple[int, ...]) -> int:
    return ceil(prod(shape) / _MOST_VALUES)


def _unit(unit: str, shape: tuple[int, ...]) -> str:
    return f"{unit} (1 value in {_stride(shape)})".lstrip() if _stride(shape) > 1 else unit


def _thinned(values: NDArray[Any]) -> NDArray[Any]:
    stride = _stride(values.shape[1:])
    return values.reshape(len(values), -1)[:, ::stride] if stride > 1 else values


def _page(telemetry: Telemetry, first: int, deadline: float) -> Json:
    try:
        stretch = telemetry.stretch(first, first + _page_ticks(telemetry), deadline)
    except Unfinished as unfinished:
        return {"pending": unfinished.share}
    earlier = telemetry.printed[: telemetry.printed_before(first)][-_EARLIER_PRINTS:]
    return {
        "first": first,
        "did": {name: plain(values) for name, values in stretch.did.items()},
        "sensed": {name: plain(_thinned(values)) for name, values in stretch.sensed.items()},
        "pictures": {name: _strip(values) for name, values in stretch.pictures.items()},
        "sensed_at": plain(stretch.sensed_at),
        "printed": [list(line) for line in (*earlier, *stretch.printed)],
        "note": stretch.note,
    }

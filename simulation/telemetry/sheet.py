"""A seat's telemetry as a table, with a row per tick and units in the headers."""

import csv
import io
from collections.abc import Iterator, Mapping

import numpy as np
from pydantic_core import to_json

from simulation.files.formulas import defused
from simulation.recording import CHUNK_TICKS
from simulation.seats.stamps import BEFORE_START
from simulation.telemetry.seat import Columns, Stretch, Telemetry


def columns(telemetry: Telemetry) -> Columns:
    """All the numbers at once, by header."""
    parts = [_numbers(telemetry, stretch) for stretch in _stretches(telemetry)]
    return {header: np.concatenate([part[header] for part in parts]) for header in parts[0]}


def csv_parts(telemetry: Telemetry) -> Iterator[bytes]:
    """UTF-8, a chunk at a time. What it printed before the start goes with tick 0."""
    for stretch in _stretches(telemetry):
        numbers, texts = _numbers(telemetry, stretch), dict(stretch.printed)
        file = io.StringIO()
        if not stretch.ticks.start:
            file.write("\N{BYTE ORDER MARK}")  # or Excel takes the text for a local encoding
            csv.writer(file).writerow([*numbers, "printed"])
            texts[0] = dict(telemetry.printed[:1]).get(BEFORE_START, "") + texts.get(0, "")
        table = np.column_stack(list(numbers.values())).tolist()
        # This writes floats, exactly, ten times as fast as the csv module does.
        lines = to_json(table).decode()[2:-2].replace("NaN", "").split("],[")
        for tick, line in zip(stretch.ticks, lines, strict=True):
            file.write(f"{line},".replace(".0,", ","))
            file.write(f"{_cell(texts.get(tick, ''))}\r\n")
        yield file.getvalue().encode()


def _stretches(telemetry: Telemetry) -> Iterator[Stretch]:
    for first in range(0, telemetry.replay.frame_count, CHUNK_TICKS):
        yield telemetry.stretch(first, first + CHUNK_TICKS)


def _cell(printed: str) -> str:
    text = defused(printed.removesuffix("\n"))
    return text and '"' + text.replace('"', '""') + '"'


def _numbers(telemetry: Telemetry, stretch: Stretch) -> Columns:
    analyst, ticks = telemetry.analyst, np.array(stretch.ticks, np.float64)
    return {
        "tick": ticks,
        "time (s)": np.round(ticks * telemetry.replay.presentation.tick_seconds, 6),
        **_headed("", stretch.frames, analyst.channel_units),
        **_headed("action.", stretch.did, analyst.control_units),
        "obs.tick": stretch.sensed_at,
        **_headed("obs.", stretch.sensed, analyst.sensor_units),
    }


def _headed(prefix: str, named: Columns, units: Mapping[str, str]) -> Columns:
    headed = {}
    for name, values in named.items():
        own_name = name.rpartition(".")[2]
        unit = f" ({units[own_name]})" if own_name in units else ""
        for index in np.ndindex(values.shape[1:]):
            place = "".join(f"[{each}]" for each in index)
            headed[f"{prefix}{name}{place}{unit}"] = values[(slice(None), *index)]
    return headed

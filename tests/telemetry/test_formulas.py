"""No CSV file gives a spreadsheet a formula, whichever separator it expects."""

import csv
from io import BytesIO, StringIO

import pytest

from simulation.entry.model import Entry
from simulation.match import play
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.sandboxed import SandboxedSeat
from simulation.telemetry.seat import Telemetry
from simulation.telemetry.sheet import csv_parts
from simulation.training.curves import Column, Curve, curves_as_csv

TEXT = "=A1;=B1; @C1\n\t=D1\r+E1"


def curves():
    return curves_as_csv([Curve(TEXT, Column("x", [1]), (Column("y", [2]),), "")])


def telemetry():
    venue, file = get_discipline("racetrack").load_venue("hairpin"), BytesIO()
    source = f"class Controller:\n def act(self, obs):\n  print({TEXT!r})\n  return {{}}\n"
    seat = SandboxedSeat(Entry({"controller.py": source.encode()}))
    result = play(MatchSpec("racetrack", venue, {"ticks": 1}, 0, ("",)), [seat], replay=file)
    return b"".join(csv_parts(Telemetry(Replay(file), 0, result.results[0].report.printed)))


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("write", [curves, telemetry])
def test_users_text_stays_text(write, separator):
    rows = csv.reader(StringIO(write().decode(), newline=""), delimiter=separator)
    cells = [cell.strip() for row in rows for cell in row]
    assert any("D1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]

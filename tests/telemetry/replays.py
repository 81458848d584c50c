"""Replays for the tests of telemetry, played without the sandbox unless that is the point."""

import io
import json
import zipfile

import racecraft
from simulation.replay import Replay


def played(folder, *controllers, venue="speedway", trusted=True, **rules):
    path = folder / f"{len(list(folder.iterdir()))}.replay"
    match = racecraft.run("circuit", venue, *controllers, replay=path, trusted=trusted, **rules)
    return Replay(io.BytesIO(path.read_bytes())), match


def altered(replay, change=lambda record: None, without=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in set(replay._zip.namelist()) - {without}:
            data = replay._zip.read(name)
            if name == "record.json":
                record = json.loads(data)
                change(record)
                data = json.dumps(record)
            copy.writestr(name, data)
    return Replay(file)

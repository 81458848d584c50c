"""Makes a folder like those beside it, with the checkout that it is run in:

    PYTHONPATH=. python tests/keeping/stored/make.py tests/keeping/stored/NAME

Add one whenever a release changes a format. Never change or remake an old one: every later
release must open it as it is.
"""

import json
import socket
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from racecraft.startup.opening import open_database, use_folder

RUNS = {
    "circuit": "circuit speedway sample:simple sample:idle --ticks 1100",
    "f1tenth": "f1tenth hall sample:simple --ticks 100",
    "racetrack": "racetrack corner sample:simple",
    "soccer": "soccer standard sample:simple sample:idle --ticks 100",
    "arena": "arena woxbot sample:simple --ticks 100",
    "learning": "racetrack corner sample:guesser --set learning=weights --set budget=1000",
    "lag": "circuit speedway slow.py --set lag=on --ticks 30",
}
SLOW = """\
import time

class Controller:
    def act(self, obs):
        until = time.process_time() + 0.045
        while time.process_time() < until:
            pass
        return {"accel": 1.0}
"""
TALKER = """\
class Controller:
    def act(self, obs):
        print("größer", obs["speedX"])
        return {"accel": 0.3}
"""


def make_replays(out, scratch):
    (scratch / "slow.py").write_text(SLOW)
    digests = {}
    for name, arguments in RUNS.items():
        run = [sys.executable, "-m", "racecraft", "run", *arguments.split(), "--json"]
        printed = subprocess.check_output([*run, "--replay", out / f"{name}.zip"], cwd=scratch)
        digests[name] = json.loads(printed)["digest"]
    return digests


def make_site(out, data):
    socket.gethostname = lambda: "fixture"
    folder = use_folder(data)
    open_database(folder)
    from django.contrib.sessions.models import Session
    from django.db import connection
    from django.test import Client

    from competitions.contests.deletion import delete_competition
    from competitions.contests.services import release_venues
    from competitions.matches import leases
    from competitions.standings.exports.archiving import archive_for
    from competitions.standings.services import publish
    from tests import factories
    from tests.addresses import credentials

    chair = factories.make_user("chair", organizer=True)
    ada, bob = factories.make_user("ada"), factories.make_user("Bjørn")
    cup = factories.make_competition(
        chair, ["simple"], slug="cup", title="Kept Cup", practice_stays_open=True, ticks=100
    )
    for user, source in ((ada, TALKER), (ada, factories.DRIVER), (bob, factories.CRASHER)):
        factories.upload(user, cup, source)
    factories.run_stages(cup)
    release_venues(actor=chair, competition=cup)
    publish(actor=chair, competition=cup)
    (out / "cup.archive").write_bytes(b"".join(archive_for(chair, cup)))
    factories.upload(bob, cup)
    interrupted = leases.claim()
    gone = factories.make_competition(chair, slug="gone")
    deleted_id = gone.pk
    delete_competition(actor=chair, competition=gone, confirmation="gone")

    headers = credentials(chair)
    Session.objects.update(expire_date=datetime(2200, 1, 1, tzinfo=UTC))
    standings = Client().get("/api/v1/competitions/cup/standings", SERVER_NAME="localhost").json()
    connection.close()
    with closing(sqlite3.connect(folder.database)) as database:
        database.execute("VACUUM")
    folder.first_start_marker.touch()
    with tarfile.open(out / "data.tar.xz", "w:xz") as tar:
        nobodys = {"uid": 0, "gid": 0, "uname": "", "gname": "", "deep": False}
        tar.add(data, "data", filter=lambda member: member.replace(**nobodys))
    return {
        "headers": headers,
        "password": factories.PASSWORD,
        "standings": [[row["rank"], row["entrant"], row["score"]] for row in standings["rows"]],
        "interrupted_match": interrupted.match_id,
        "deleted_competition": deleted_id,
    }


if __name__ == "__main__":
    out = Path(sys.argv[1]).resolve()
    out.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        expected = {"digests": make_replays(out, Path(scratch))}
        expected |= make_site(out, Path(scratch, "data"))
    (out / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")

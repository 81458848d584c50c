"""A database that an earlier release filled opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from racecraft.configuration.datafolder import DataFolder
from tests.site_process import racecraft

READ_BACK = """
import json
from django.core.management import call_command
from competitions.standings.scoring import board_of, placings, runs_of

call_command("migrate", verbosity=0)
cup = Competition.objects.get()
ranked = list(cup.stages.all())[1:]
print(json.dumps({
    "venues": [[venue.pk for venue in stage.venues()] for stage in cup.stages.all()],
    "played on": [stage.venue_ids for stage in ranked],
    "places": sorted({(match.venue_id, match.place) for match in cup.matches.all()}),
    "ranks alike": [placings(s, s.field, runs_of(s)) == s.placings for s in ranked],
    "published": [[row.entrant for row in p.board.overall.rows] for p in cup.publications.all()],
    "is current": cup.publications.first().board == board_of(cup),
    "moments": RankRecord.objects.count(),
    "people": sorted(str(person.user) for person in cup.participants.exclude(entrant=None)),
}))
"""


def test_rows_of_the_first_schema_migrate_and_rank_as_they_did(tmp_path):
    folder = DataFolder(tmp_path)
    folder.prepare()
    with closing(sqlite3.connect(folder.database)) as database:
        database.executescript(Path(__file__).with_name("first_schema.sql").read_text())

    done = racecraft("manage", "shell", "-v0", "-c", READ_BACK, "--data", tmp_path)

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "venues": [[1, 2, 3], [4, 5], [4, 5]],
        "played on": [[4, 5], [4, 5]],
        "places": [[4, 0], [5, 1]],
        "ranks alike": [True, True],
        "published": [["sample:simple", "cy", "ann", "sample:idle"]] * 2,
        "is current": True,
        "moments": 2,
        "people": ["Bob", "ann", "cy"],
    }

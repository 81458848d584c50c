"""Three languages in one race, against the real server, workers and sandbox."""

import json

import httpx

from simulation.entry.archive import to_zip
from tests.programs.rig import CIRCUIT
from tests.site_process import SiteProcess, wait_for

CREATE = """
from tests.factories import make_competition
make_competition(slug="cup")
"""
RUN = """
import json
from competitions.contests.models import Competition
from competitions.entries.closing import close_entries
from competitions.contests.services import run_stage
from competitions.matches.models import SeatResult
from tests.site_process import wait_for
cup = Competition.objects.get()
close_entries(actor=cup.owner, competition=cup)
for key in ("stage-1", "stage-2"):
    run_stage(actor=cup.owner, stage=cup.stages.get(key=key))
    wait_for(lambda: cup.stages.get(key=key).state == "finished", 100)
race = SeatResult.objects.filter(result__match__stage__key="stage-2")
rows = race.values_list("result", "seat__entry__entrant__name", "status", "finished")
print(json.dumps(list(rows)))
"""


def test_a_java_a_cpp_and_a_python_entry_finish_one_race(tmp_path):
    with SiteProcess(tmp_path / "data", "--no-demo") as site:
        site.manage("shell", "-c", CREATE)
        for language, starter in CIRCUIT.starters().items():
            enter(site, language, starter.entry)

        rows = json.loads(site.manage("shell", "-c", RUN).splitlines()[-1])
        assert len({result for result, *_ in rows}) == 1
        assert sorted(row[1:] for row in rows) == [
            [language, "ok", True] for language in ("cpp", "java", "python")
        ]
        assert "Traceback" not in site.output


def enter(site, name, files):
    headers = {"Authorization": f"Bearer {site.add_user(name)['token']}"}
    with httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=60) as api:
        sent = api.post("/competitions/cup/entries", files={"file": ("mine.zip", to_zip(files))})
        assert sent.status_code == 201, sent.text
        address = f"/entries/{sent.json()['id']}"
        wait_for(lambda: api.get(address).json()["status"] != "checking", 120, every=0.2)
        entry = api.get(address).json()
        assert entry["status"] == "ready", entry

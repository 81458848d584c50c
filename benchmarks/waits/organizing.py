"""The steps of a competition, through the API of a real site."""

import io
import zipfile

import numpy as np

from benchmarks.waits.sites import (
    PLAYED_RUNS,
    RUNS,
    STAGE,
    VENUES,
    copy_of,
    crowded,
    played,
    running,
)
from tests.site_process import wait_for

REASON = {"reason": "A benchmark"}
WEIGHTED_DRIVER = """\
import numpy as np

class Controller:
    weights = np.load("weights.npy")

    def act(self, obs):
        return {"accel": 0.3, "steer": obs["angle"] + 1e-6 * self.weights[0]}
"""


def upload(megabytes, meter, folder):
    """A zip of a controller and its weights, which do not compress."""
    entry = io.BytesIO()
    with zipfile.ZipFile(entry, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("controller.py", WEIGHTED_DRIVER)
        with archive.open("weights.npy", "w") as file:
            np.save(file, np.random.default_rng(0).standard_normal(megabytes * 250_000, np.float32))
    data = copy_of(played, 5, folder)
    with running(data, "up") as client, meter(myself=False):
        posted = client.post("entries", files={"file": ("entry.zip", entry.getvalue())}).json()
        address = client.base_url.join(f"/api/v1/entries/{posted['id']}")
        wait_for(lambda: client.get(address).json()["status"] == "ready", every=0.03)


def plan(teams, meter, folder):
    with running(copy_of(crowded, teams, folder), "web") as client:
        for stage in ("stages/stage-2", STAGE):
            client.post(f"{stage}/cancel", json=REASON)
        with meter(myself=False):
            started = client.post(f"{STAGE}/run").json()
    assert started["progress"]["queued"] == (teams - 1) * VENUES * RUNS  # one is disqualified


def rank(teams, meter, folder):
    """A ruling ranks the stage again from its stored results, as its last match does."""
    with running(copy_of(crowded, teams, folder), "web") as client:
        team = client.get("entrants").json()["items"][-1]["id"]
        with meter(myself=False):
            client.post(f"entrants/{team}/disqualify", json=REASON)
            rows = client.get("standings").json()["rows"]
    assert len(rows) == teams - 2
    assert any(row["rank_low"] < row["rank_high"] for row in rows)


def rank_with_scipy(teams, meter, _):
    """The intervals of the score alone, from an array: no database, tie-breaks or ranks."""
    from scipy import stats

    def mean_rank(*venues, axis):
        return np.mean([stats.rankdata(-np.median(runs, axis), axis=0) for runs in venues], axis=0)

    chance = np.random.default_rng(0)
    venues = chance.normal(5000, 200, (VENUES, teams, RUNS))
    with meter():
        found = stats.bootstrap(
            list(venues), mean_rank, n_resamples=1000, axis=-1, method="percentile", rng=chance
        )
    assert (found.confidence_interval.low < found.confidence_interval.high).sum() == teams


def rejudge(teams, meter, folder):
    data = copy_of(played, teams, folder)
    with running(data, "up") as client, meter(myself=False):
        address = f"rejudges/{client.post(f'{STAGE}/rejudge').json()['id']}"
        wait_for(lambda: client.get(address).json()["preview"], timeout=600, every=0.2)
        applied = client.post(f"{address}/apply", json=REASON).json()
    assert applied["state"] == "applied"
    assert applied["progress"]["finished"] == teams * VENUES * PLAYED_RUNS

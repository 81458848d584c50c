"""Makes users, competitions and entries through the product's own services."""

from itertools import count

from django.contrib.auth import get_user_model

from competitions.contests.creation import create_competition
from competitions.contests.services import run_stage
from competitions.entries.closing import close_entries
from competitions.entries.services import upload_entry
from competitions.matches.worker import drain
from competitions.standings.snapshots import refresh_tables
from simulation.registry import get_discipline
from simulation.scoring.kinds import KINDS

PASSWORD = "correct horse battery"
CIRCUIT_KINDS = [
    key
    for key, kind in KINDS.items()
    if not (kind.why_unfit(get_discipline("circuit")) or kind.has_lessons)
]
SHORT = {"venues": 1, "runs": 1, "ticks": 200, "grids": 1, "laps": 1, "practice_runs": 1}

DRIVER = """\
class Controller:
    def act(self, obs):
        accel = 0.6 if obs["speedX"] < 60 else 0.0
        return {"accel": accel, "steer": 2 * obs["angle"] - 0.5 * obs["trackPos"]}
"""
CRASHER = """\
class Controller:
    def act(self, obs):
        return 1 / 0
"""

_numbers = count(1)


def make_user(name=None, organizer=False):
    return get_user_model().objects.create_user(
        name or f"user{next(_numbers)}", password=PASSWORD, is_organizer=organizer
    )


def make_competition(
    owner=None,
    baselines=(),
    *,
    template="wcci-2008",
    title=None,
    slug=None,
    practice_stays_open=False,
    **numbers,
):
    number = next(_numbers)
    return create_competition(
        actor=owner or make_user(organizer=True),
        discipline="circuit",
        template=template,
        title=title or f"Cup {number}",
        slug=slug or f"cup-{number}",
        baselines=baselines,
        numbers=SHORT | numbers,
        practice_stays_open=practice_stays_open,
    )


def upload(user, competition, source=DRIVER, filename="controller.py"):
    return upload_entry(
        actor=user, competition=competition, filename=filename, data=source.encode()
    )


def work(limit=None):
    """Play what is queued, in this process and in the real sandbox, and rank the live tables."""
    attempts = drain(limit)
    refresh_tables()
    return attempts


def run_stages(competition, *keys, broadcast=False):
    """Close entries and play these stages, or all the ranked ones."""
    work()
    close_entries(actor=competition.owner, competition=competition)
    for key in keys or ("stage-1", "stage-2"):
        stage = competition.stages.get(key=key)
        run_stage(actor=competition.owner, stage=stage, broadcast=broadcast and key == "stage-2")
        work()
    competition.refresh_from_db()


def finished_competition(owner=None, baselines=("simple", "idle"), **numbers):
    """Both stages have run. Nothing is released or published."""
    competition = make_competition(owner, baselines, **numbers)
    run_stages(competition)
    return competition

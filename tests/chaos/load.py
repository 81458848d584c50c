"""What people do to the site meanwhile, over HTTP. Importing this needs Django to be loaded."""

import random
import threading
import time
from collections import Counter
from dataclasses import dataclass
from itertools import count

import httpx
from django import db
from django.db.models.signals import post_init

from competitions.contests.creation import create_competition
from competitions.contests.models import Competition
from competitions.contests.stages import edit_stage
from competitions.matches.models import Match
from racecraft.accounts.models import User
from racecraft.accounts.services import create_token
from tests.site_process import wait_for

PATIENCE_S = 150
UPLOAD_EVERY_S = 1.5
TRIES = 1000  # each team's quota in the open competition
STAGES = ("stage-1", "stage-2")

# It naps so that a match lasts long enough to be hit, and it needs its scratch space.
DRIVER = """\
# {note}
import random, tempfile, time

class Controller:
    ticks = 0

    def act(self, obs):
        self.ticks += 1
        if self.ticks % 20 == 0 and self.ticks <= 200:
            time.sleep({nap})
            with tempfile.TemporaryFile(buffering=0) as notes:
                notes.write(b"so far so good")
        accel = random.uniform(0.5, 1) if obs["speedX"] < {speed} else 0.0
        return {{"accel": accel, "steer": 2 * obs["angle"] - 0.5 * obs["trackPos"]}}
"""


def patiently(read):
    """The first true value that it gives, however often the database fails."""

    def once():
        try:
            return read()
        except db.Error:
            db.connection.close()

    once.__qualname__ = read.__qualname__
    return wait_for(once, PATIENCE_S, every=0.2)


@db.transaction.atomic
def create_cup(chair, slug, tries):
    cup = create_competition(
        actor=chair,
        discipline="circuit",
        template="wcci-2008",
        title="Cup",
        slug=slug,
        numbers={"venues": 1, "runs": 2, "ticks": 200, "grids": 2, "practice_runs": 1},
        uploads_in_total=tries,
    )
    practice, _, races = cup.stages.all()
    edit_stage(actor=chair, stage=practice, venues=[practice.venues()[0].pk])
    edit_stage(actor=chair, stage=races, rules={"ticks": 100})
    return cup


@dataclass(frozen=True)
class Upload:
    entry: int
    team: str
    slug: str
    source: str


class Load:
    def __init__(self, site, seed):
        self._site, self._random = site, random.Random(seed)
        self._secret = f"{self._random.getrandbits(256):064x}"
        self._http = httpx.Client(timeout=30, trust_env=False)
        self._numbers = count(1)
        self.is_over, self.is_uploading = threading.Event(), threading.Event()
        self.acknowledged, self.standings, self.tally = [], {}, Counter()
        self.last_taken = 0.0  # when the latest upload that was acknowledged was sent
        self._chair = User.objects.create_user("chair", is_organizer=True)
        self._teams = [f"team{number}" for number in range(40)]
        users = [self._chair, *map(User.objects.create_user, self._teams)]
        self._tokens = {user.username: create_token(user=user, name="chaos") for user in users}
        post_init.connect(self._seed, Competition)
        create_cup(self._chair, "open", TRIES)

    def _seed(self, instance, **_):
        """All competitions get the same hidden tracks and the same seeds."""
        if instance.pk is None:
            instance.secret = self._secret

    def call(self, method, path, user="chair", key="", **request):
        """As a careful client does: again, until the site has answered."""
        headers = {"Authorization": f"Bearer {self._tokens[user]}", "Idempotency-Key": key}
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            url, sent_at = f"{self._random.choice(self._site.urls)}/api/v1{path}", time.time()
            try:
                answer = self._http.request(method, url, headers=headers, **request)
            except httpx.TransportError:
                self.tally["requests with no answer"] += 1
            else:
                if answer.is_success:
                    self.last_taken = max(self.last_taken, sent_at if key else 0)
                    return answer
                assert answer.status_code == 503, f"{path}: {answer.status_code} {answer.text}"
                self.tally["requests answered 503"] += 1
            time.sleep(0.5)
        raise TimeoutError(f"{path} was never answered.")

    def _upload(self, slug, team, source):
        request = {"key": f"{slug} {len(self.acknowledged)}", "files": {"file": ("a.py", source)}}
        path = f"/competitions/{slug}/entries"
        entry = self.call("POST", path, team, **request).json()["id"]
        self.acknowledged.append(Upload(entry, team, slug, source))
        if self._random.random() < 0.1:  # as if the answer had been lost
            self.tally["uploads sent again after their answer"] += 1
            assert self.call("POST", path, team, **request).json()["id"] == entry

    def keep_uploading(self):
        for number in count():
            if self.is_over.wait(UPLOAD_EVERY_S):
                return
            source = DRIVER.format(note=f"Upload {number}", nap=0.02, speed=60)
            self.is_uploading.set()
            self._upload("open", self._teams[number % len(self._teams)], source)
            self.is_uploading.clear()

    def keep_holding_cups(self):
        while not self.is_over.is_set():
            self.hold_cup(f"cup-{next(self._numbers)}")

    def hold_cup(self, slug):
        """From its four uploads to its published standings. Each is the same as every other."""
        cup = patiently(
            lambda: (
                Competition.objects.filter(slug=slug).first()
                or create_cup(self._chair, slug, tries=1)
            )
        )
        unfinished = cup.matches.exclude(state=Match.State.FINISHED)
        for place, team in enumerate(self._teams[:4]):
            self._upload(slug, team, DRIVER.format(note=team, nap=0.06, speed=20 + 10 * place))
        patiently(lambda: not unfinished.filter(kind=Match.Kind.CHECK).exists())
        self.call("POST", f"/competitions/{slug}/close")
        for key in STAGES:
            self.call("POST", f"/competitions/{slug}/stages/{key}/run")
            patiently(cup.stages.filter(key=key, state="finished").exists)
        self.call("POST", f"/competitions/{slug}/publications")
        tables = [f"/competitions/{slug}/standings?stage={key}" for key in ("", *STAGES)]
        self.standings[slug] = [
            [(row["rank"], row["entrant"], row["score"]) for row in answer.json()["rows"]]
            for answer in (self.call("GET", table, self._teams[0]) for table in tables)
        ]

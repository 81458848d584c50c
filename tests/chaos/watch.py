"""Follows the queue, to aim faults and to time the recovery from them."""

import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime

from django import db

from competitions.matches import leases
from competitions.matches.models import Match

LOOK_EVERY_S = 0.2


@dataclass(frozen=True)
class Playing:
    match: int
    attempt: int
    kind: str
    worker: str

    @property
    def pid(self):
        return int(self.worker.rpartition(":")[2])


def playing():
    """Nothing while the database is down."""
    try:
        return _playing()
    except db.Error:
        db.connection.close()
        return set()


def _playing():
    rows = leases.running().values_list("pk", "attempt", "kind", "worker")
    return {Playing(*row) for row in rows}


class Recovery:
    """Work has resumed when, since the moment that this was made, an upload has been sent and
    taken, every worker that is not being held has played a whole match, no match is still under
    the lease that it had, and `also` holds."""

    def __init__(self, also, holding):
        self.holding = holding
        self.since, self.also, self.seconds = time.time(), also, None
        self.stranded = None
        self.missing = "a look at the database"
        self.is_done = threading.Event()


class Watch:
    def __init__(self, site, load):
        self._site, self._load = site, load
        self.pending = []
        self.held = set()  # the ids of workers that are frozen or cut off

    def time_recovery(self, also, holding):
        """`holding` is the id of a worker that this fault holds, whose match only it waits for."""
        self.pending.append(recovery := Recovery(also, holding))
        return recovery

    def longest_wait(self):
        return max((time.time() - each.since for each in list(self.pending)), default=0)

    def keep_looking(self):
        while not self._load.is_over.wait(LOOK_EVERY_S):
            for launcher in self._site.launchers:
                process = launcher.process
                has_ended = launcher.is_meant_to_run and process.poll() is not None
                assert not (has_ended and launcher.is_meant_to_run), f"{launcher.command} ended."
            try:
                self._look(list(self.pending))
            except db.Error:
                db.connection.close()

    def _look(self, recoveries):
        if not recoveries:
            return
        now = _playing()
        earliest = datetime.fromtimestamp(recoveries[0].since, UTC)
        finished = Match.objects.filter(state=Match.State.FINISHED, started_at__gt=earliest)
        # A check may have been played by a check worker.
        played = list(finished.exclude(kind=Match.Kind.CHECK).values_list("worker", "started_at"))
        for each in recoveries:
            each.stranded = now if each.stranded is None else each.stranded & now
            each.stranded = {it for it in each.stranded if it.pid not in self.held - {each.holding}}
            workers = {worker for worker, started in played if started.timestamp() > each.since}
            signs = {
                "an upload": self._load.last_taken > each.since,
                "the workers": len(workers) >= self._site.workers - len(self.held),
                f"the end of {each.stranded}": not each.stranded,
                "the processes": each.also(),
            }
            each.missing = " and ".join(name for name, is_there in signs.items() if not is_there)
            if not each.missing:
                each.seconds = time.time() - each.since
                self.pending.remove(each)
                each.is_done.set()

"""Follows an upload through its check and its practice runs."""

import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from racecraft.cli.client.site import NoAnswer, Site
from racecraft.cli.shared.output import echo, remark
from racecraft.cli.shared.practice_table import PracticeRow, echo_practice
from simulation.names import counted

FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.2, 2.0


class Waiting(BaseModel, extra="allow"):
    place: int | None
    workers: int
    note: str

    def __str__(self) -> str:
        place = f"Place {self.place} in the queue." if self.place else ""
        workers = (
            f"{counted(self.workers, 'worker')} alive."
            if self.workers
            else "No worker is alive, so it waits. Tell the organizer if that lasts."
        )
        return _sentences(place, workers, self.note)


class Quota(BaseModel, extra="allow"):
    left_today: int | None
    resets_at: datetime
    left_in_total: int | None
    extra: int

    def __str__(self) -> str:
        """Empty if there is no limit."""
        parts = []
        if self.left_today is not None:
            renewal = f"{self.resets_at.astimezone():%d %b, %H:%M %Z}"
            parts.append(f"{self.left_today} today (until {renewal})")
        if self.left_in_total is not None:
            parts.append(f"{self.left_in_total} in total")
        if parts and self.extra:
            parts.append(f"and {self.extra} extra")
        return f"Uploads left: {', '.join(parts)}." if parts else ""


class Upload(BaseModel, extra="allow"):
    id: int
    version: int
    status: str
    detail: str
    class_name: str = ""
    class_choices: list[str] = []
    is_practice_only: bool
    page: str
    waiting: Waiting | None
    quota: Quota


class PracticeRun(BaseModel, extra="allow"):
    venue: str
    repeat: int
    opponent: str = ""
    state: str
    status: str
    detail: str
    score: float | None
    score_unit: str
    measures: dict[str, Any] = {}
    page: str


@dataclass
class Submission:
    site: Site
    upload: Upload
    practice: list[PracticeRun] = field(default_factory=list)
    _said: str = ""

    @property
    def link(self) -> str:
        return self.site.link(self.upload.page)

    def follow(self, seconds: float) -> None:
        """Until nothing is left to wait for. A site that restarts meanwhile is waited for too."""
        deadline, pause = time.monotonic() + seconds, FIRST_PAUSE_S
        while True:
            try:
                awaited = self._poll()
            except NoAnswer as trouble:
                awaited = trouble.message
            if not awaited:
                break
            if awaited != self._said:
                remark(awaited)
                self._said = awaited
            if time.monotonic() > deadline:
                raise NoAnswer(f"Stopped waiting after {seconds} s.")
            time.sleep(pause)
            pause = min(1.2 * pause, LONGEST_PAUSE_S)
        if any(run.state == "platform_fault" for run in self.practice):
            raise NoAnswer("The site could not play every practice run. Tell the organizer.")

    def _poll(self) -> str:
        """What is still awaited, if anything."""
        path = f"/entries/{self.upload.id}"
        self.upload = self.site.get(path, Upload)
        waiting = str(self.upload.waiting or "")
        if self.upload.status == "checking":
            # An entry's `detail` repeats its check's note.
            return _sentences("Checking.", waiting or self.upload.detail)
        if self.upload.status == "rejected":
            return ""
        self.practice = self.site.get_all(f"{path}/practice", PracticeRun)
        total = len(self.practice)
        done = sum(run.state not in ("queued", "running") for run in self.practice)
        if done == total:
            return ""
        return _sentences(f"Check passed. Practice runs played: {done} of {total}.", waiting)

    def as_json(self) -> dict[str, Any]:
        def linked(item: Upload | PracticeRun) -> dict[str, Any]:
            fields = item.model_dump(mode="json", exclude={"page"})
            return fields | {"url": self.site.link(item.page)}

        return linked(self.upload) | {"practice": [linked(run) for run in self.practice]}


def echo_submission(submission: Submission) -> None:
    upload = submission.upload
    state = "being checked" if upload.status == "checking" else upload.status
    echo(f"Version {upload.version} is {state}. {upload.detail}")
    if submission.practice:
        _echo_practice(submission)
    if quota := str(upload.quota):
        echo(quota)


def _echo_practice(submission: Submission) -> None:
    rows = [
        PracticeRow(
            run.venue,
            run.repeat,
            run.opponent,
            run.status or run.state,
            run.score,
            run.measures,
            submission.site.link(run.page),
        )
        for run in submission.practice
    ]
    echo_practice(rows, submission.practice[0].score_unit, "replay")
    for run in submission.practice:
        if run.detail:
            echo(f"{run.venue}, run {run.repeat + 1}: {run.detail}")


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

"""Follows an upload through its check and its practice runs."""

import time
from dataclasses import dataclass, field
from typing import Any

import click
from pydantic import BaseModel

from racecraft.cli.options import echo_table, printable
from racecraft.cli.site import NoAnswer, Site

FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.2, 2.0


class Upload(BaseModel, extra="allow"):
    id: int
    version: int
    status: str
    detail: str
    is_practice_only: bool
    page: str


class PracticeRun(BaseModel, extra="allow"):
    venue: str
    repeat: int
    state: str
    status: str
    detail: str
    score: float | None
    score_unit: str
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
                click.echo(printable(awaited), err=True)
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
        if self.upload.status == "checking":
            self.upload = self.site.get(path, Upload)
        if self.upload.status == "checking":
            return f"Checking. {self.upload.detail}"
        if self.upload.status == "rejected":
            return ""
        self.practice = self.site.get_all(f"{path}/practice", PracticeRun)
        total = len(self.practice)
        done = sum(run.state not in ("queued", "running") for run in self.practice)
        return f"Check passed. Practice runs played: {done} of {total}" if done < total else ""

    def as_json(self) -> dict[str, Any]:
        def linked(item: Upload | PracticeRun) -> dict[str, Any]:
            return item.model_dump(exclude={"page"}) | {"url": self.site.link(item.page)}

        return linked(self.upload) | {"practice": [linked(run) for run in self.practice]}


def echo_submission(submission: Submission) -> None:
    upload = submission.upload
    state = "being checked" if upload.status == "checking" else upload.status
    click.echo(printable(f"Version {upload.version} is {state}. {upload.detail}"))
    if not submission.practice:
        return
    rows = [["venue", "run", "status", f"score ({submission.practice[0].score_unit})", "replay"]]
    for run in submission.practice:
        score = "-" if run.score is None else f"{run.score:.2f}"
        link = submission.site.link(run.page)
        rows.append([run.venue, str(run.repeat + 1), run.status or run.state, score, link])
    echo_table(rows)
    for run in submission.practice:
        if run.detail:
            click.echo(printable(f"{run.venue}, run {run.repeat + 1}: {run.detail}"))

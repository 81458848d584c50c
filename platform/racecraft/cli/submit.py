"""`racecraft submit`: upload an entry, and follow its check and its practice."""

import io
import secrets
import time
from pathlib import Path

import click
from pydantic import BaseModel

from racecraft.cli.client.following import Submission, Upload, echo_submission
from racecraft.cli.client.site import NoAnswer, Site, competition_path
from racecraft.cli.shared.classes import ask_for_class
from racecraft.cli.shared.options import json_option, site_option, timeout_option
from racecraft.cli.shared.output import echo_json, remark
from racecraft.cli.shared.progress import Progress
from racecraft.kit import plan_beside
from simulation.entry.archive import to_zip
from simulation.entry.model import Entry
from simulation.entry.reading import read_path, read_upload, split_choice
from simulation.errors import BadInput
from simulation.names import counted
from simulation.seats.base import Undecided

RESEND_AFTER_S = (1, 3, 8)


class _Competition(BaseModel):
    slug: str
    title: str
    takes_uploads: bool


@click.command("submit")
@click.argument("controller", metavar="PATH")
@click.option("--competition", "slug", metavar="SLUG", help="The competition, if not the kit's.")
@site_option
@click.option("--no-wait", is_flag=True, help="Stop once it is uploaded.")
@timeout_option(600, "How long to wait for the verdict and the practice results.")
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    controller: str,
    slug: str | None,
    address: str | None,
    no_wait: bool,
    timeout: int,
    as_json: bool,
) -> None:
    """Upload a controller, and show its verdict and results.

    PATH is a Python file, a folder or an archive, and PATH:CLASS names one of its classes. Exits 0
    if it passes its check, 1 if it is rejected, 2 if the upload is refused or needs a class named,
    and 3 if the site gives no answer in time.

    \b
    Example:
      racecraft submit my-driver --competition wcci-2008
    """
    path, choice = split_choice(controller)
    entry = read_path(path, choice)
    filename, data = _packed(entry, path)
    if plan := plan_beside(path):
        address, slug = address or plan.site, slug or plan.competition
    site = Site.chosen(address)
    if not site.has_token:
        raise BadInput(f"You are not logged in to {site.address}. {site.how_to_log_in}")
    competition = competition_path(slug or _only_competition(site))
    remark(f"Uploading {counted(len(entry.files), 'file')} to {site.link(competition)}/")
    upload = _send(site, f"{competition}/entries", (filename, data), entry.choice)
    submission = Submission(site, upload)
    remark(f"Uploaded version {upload.version}: {submission.link}")
    if upload.is_practice_only:
        remark("Entries have closed, so this version is for practice only.")
    try:
        if not no_wait:
            submission.follow(timeout)
            if choices := submission.upload.class_choices:
                answer = {"class_name": ask_for_class(Undecided(choices, choice), str(path))}
                site.call("PUT", f"/entries/{upload.id}/class", Upload, json=answer)
                submission.follow(timeout)
        elif upload.waiting:
            remark(str(upload.waiting))
    except (NoAnswer, BadInput, KeyboardInterrupt):
        remark(f"The upload stands. Follow it at {submission.link}")
        raise
    finally:
        if as_json:
            echo_json(submission.as_json())
        else:
            echo_submission(submission)
    ctx.exit(submission.upload.status == "rejected")


def _send(site: Site, path: str, file: tuple[str, bytes], choice: str) -> Upload:
    """Again if no answer comes. By its key the site knows an upload that it has already taken."""
    (name, data), pauses = file, list(RESEND_AFTER_S)
    request = {"data": {"class_name": choice}, "headers": {"Idempotency-Key": secrets.token_hex()}}
    while True:
        try:
            with Progress() as progress:
                files = {"file": (name, _Reporting(data, progress))}
                return site.call("POST", path, Upload, files=files, **request)
        except NoAnswer as trouble:
            if not pauses:
                raise
            remark(f"{trouble.message} Sending it again.")
            time.sleep(pauses.pop(0))


def _packed(entry: Entry, path: Path) -> tuple[str, bytes]:
    """The upload's name and its bytes."""
    if len(entry.files) == 1 and not entry.is_program:
        return entry.main, entry.files[entry.main]
    name = f"{entry.folder.name if entry.folder else path.stem}.zip"
    data = to_zip(entry)
    read_upload(name, data)  # a folder can fit unpacked, and yet be too large as a zip
    return name.encode(errors="replace").decode(), data


def _only_competition(site: Site) -> str:
    """Even the only open one of several is no safe guess: the intended one may have just closed."""
    competitions = site.get_all("/competitions", _Competition)
    if len(competitions) == 1:
        return competitions[0].slug
    choices = "".join(f"\n  {c.slug}  ({c.title})" for c in competitions if c.takes_uploads)
    if not choices:
        raise BadInput(f"No competition at {site.address} takes uploads.")
    raise BadInput(f"Choose one with --competition SLUG. These take uploads:{choices}")


class _Reporting(io.BytesIO):
    """Shows how much of it has been read."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        super().__init__(data)
        self._progress, self._size = progress, len(data)

    def read(self, size: int | None = -1) -> bytes:
        self._progress.count("Sending", self.tell(), self._size)
        return super().read(size)

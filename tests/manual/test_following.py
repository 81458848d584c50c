"""Every page's commands and code work, and print what the page shows."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import pytest

from simulation.seats.libraries import numpy_environment
from tests.manual.pages import PAGES, ROOT, Page
from tests.manual.reader import Reader
from tests.site_process import SiteProcess, wait_for

AS_TYPED = {"PYTHONHASHSEED": "0", **numpy_environment()}  # as `run --trusted` would restart with


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The demo would play for a minute, so a small competition has its address."""
    with SiteProcess(tmp_path_factory.mktemp("manual") / "data", "--no-demo") as site:
        site.token = site.add_user("reader", organizer=True)["token"]
        cup = {"discipline": "circuit", "template": "wcci-2008", "slug": "wcci-2008"}
        httpx.post(
            f"{site.url}/api/v1/competitions",
            json=cup | {"title": "WCCI 2008", "numbers": {"practice_runs": 1, "ticks": 500}},
            headers={"Authorization": f"Bearer {site.token}"},
            timeout=60,
        ).raise_for_status()
        yield site


@pytest.fixture(scope="module")
def programs():
    """A folder like `.venv/bin`, whose `racecraft` starts at once."""
    with tempfile.TemporaryDirectory() as name:  # a socket's path must be short
        folder, here = Path(name), Path(__file__).parent
        (folder / "activate").write_text(f"PATH={folder}:$PATH")
        for program, command in {
            "racecraft": f"-IS {here / 'stand_in.py'} {folder / 'socket'}",
            "python": "",
        }.items():
            (folder / program).write_text(f'#!/bin/sh\nexec {sys.executable} {command} "$@"')
            (folder / program).chmod(0o700)
        command = [sys.executable, "-m", "tests.manual.warm", folder / "socket"]
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "process_group": 0}
        with subprocess.Popen(command, cwd=ROOT, env=_outside() | AS_TYPED, **options) as warm:
            try:
                wait_for(lambda: (folder / "socket").exists() or warm.poll() is not None, 280)
                yield folder
            finally:
                os.killpg(warm.pid, signal.SIGKILL)


def _outside():
    """The environment without what the tests' own settings put there."""
    ours = ("RACECRAFT_", "DJANGO_", "PYTEST_", "DATABASE_URL", "REDIS_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


@pytest.fixture
def reader(programs, site, tmp_path):
    """In a checkout whose site is running, with a token and an activated `.venv`."""
    folder = tmp_path / "checkout"
    (folder / ".venv").mkdir(parents=True)
    for name, place in {
        ".venv/bin": programs,
        "data": site.data,
        "examples": ROOT / "examples",
    }.items():
        (folder / name).symlink_to(place)
    (tmp_path / ".curlrc").write_text("fail-with-body\nno-progress-meter\nnoproxy = *\n")
    environment = _outside() | AS_TYPED
    environment |= dict.fromkeys(["CURL_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(tmp_path))
    environment |= dict.fromkeys(["TOKEN", "RACECRAFT_TOKEN"], site.token)
    environment["PATH"] = f"{programs}:{environment['PATH']}"
    return Reader(folder, environment, site, programs / "pid")


@pytest.mark.parametrize("page", [page for page in PAGES if page.blocks], ids=str)
def test_the_page_can_be_followed(page, reader):
    reader.follow(page)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```\nracecraft list nothing\ntrue\n```", "page.md:1 exited 2"),
        ("```sh exit=2\ntrue\n```", "exited 0"),
        ("```sh\necho 1 23\n```\n```text output\n… 2\n```", "page.md:4 is not what was printed"),
        ("```python\nassert False, 'it ran'\n```", "it ran"),
        (
            "```python file=a.py\nclass Controller: ...\n```\n"
            "```sh\nracecraft run circuit quarry a.py\n```",
            "Failed to start",
        ),
    ],
)
def test_a_wrong_page_is_caught(reader, tmp_path, text, complaint):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(AssertionError, match=complaint):
        reader.follow(Page(tmp_path / "page.md"))

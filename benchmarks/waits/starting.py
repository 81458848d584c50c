"""From a clone to a site that answers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx

from benchmarks.waits.sites import SLUG, copy_of, crowded
from tests.site_process import SiteProcess

ROOT = Path(__file__).parents[2]


def install(_, meter, folder):
    """The first half of `make install`, with nothing in pip's cache."""
    clone = folder / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    with meter(myself=False):
        _run(["make", "-C", clone, ".venv/installed"], PIP_CACHE_DIR=folder / "cache")
    _run([clone / ".venv/bin/racecraft", "--help"])


def compile_kernels(_, meter, folder):
    """Its second half."""
    with meter(myself=False):
        _run([sys.executable, "-m", "simulation.warmup"], NUMBA_CACHE_DIR=folder)
    assert any(folder.rglob("*.nbc"))


def first_start(_, meter, folder):
    _start(SiteProcess(folder / "data"), "wcci-2008", meter)


def later_start(teams, meter, folder):
    _start(SiteProcess(copy_of(crowded, teams, folder)), SLUG, meter)


def _start(site, slug, meter):
    """From `racecraft up` to the competition's page."""
    client = httpx.Client()
    with meter(myself=False):
        site.start()
        page = client.get(f"{site.url}/competitions/{slug}/", timeout=60)
    site.stop()
    page.raise_for_status()


def _run(command, **variables):
    subprocess.run(command, env=os.environ | variables, stdout=subprocess.DEVNULL, check=True)

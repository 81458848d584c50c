"""The main job from an install that belongs to root, run by `nobody` in another folder.

`make test-install` names Pythons, and each gets real installs from a wheel and from git. Otherwise
there is one install of the wheel, on the libraries that are already here.
"""

import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import httpx
import pytest

from tests import site_process
from tests.factories import DRIVER
from tests.install import installing
from tests.install.installing import ROOT
from tests.site_process import SiteProcess, racecraft, wait_for

pytestmark = [pytest.mark.large, pytest.mark.timeout(1800)]

PYTHONS = os.environ.get("RACECRAFT_TEST_PYTHONS", "").split()
CASES = [(python, source) for python in PYTHONS for source in ("wheel", "git")]
# These load shared libraries, which each build of Python keeps somewhere else.
IMPORTER = "import bz2, decimal, hashlib, lzma, zlib\nimport numpy.random\n" + DRIVER
CUP = {"discipline": "circuit", "template": "wcci-2008", "title": "Cup", "slug": "cup"}
CUP["numbers"] = {"venues": 1, "ticks": 500, "practice_runs": 1}
PLACES = {
    "platform/racecraft/": "racecraft/",
    "competitions/": "competitions/",
    "simulation/": "simulation/",
    "static/": "racecraft/_assets/static/",
    "templates/": "racecraft/_assets/templates/",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return installing.build_wheel(tmp_path_factory.mktemp("dist"))


@pytest.fixture
def folder():
    """Others may not enter pytest's own."""
    assert os.geteuid() == 0, "This test needs root, to become another user."
    with tempfile.TemporaryDirectory(prefix="racecraft-install-") as name:
        Path(name).chmod(0o755)
        for own in ("work", "home", "tmp"):
            Path(name, own).mkdir()
            shutil.chown(Path(name, own), "nobody", "nogroup")
        yield Path(name)


def test_the_wheel_holds_every_file_of_the_product_and_the_licence(wheel):
    tracked = installing.call("git", "-C", ROOT, "ls-files", "-co", "--exclude-standard")
    wanted = {
        place + name.removeprefix(start)
        for name in tracked.splitlines()
        for start, place in PLACES.items()
        if name.startswith(start)
    }
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
        about = {name.partition("/")[2]: name for name in names if ".dist-info/" in name}
        assert names - set(about.values()) == wanted
        assert b"License-Expression: MIT" in archive.read(about["METADATA"])
        assert b"The Racecraft authors" in archive.read(about["licenses/LICENSE"])


@pytest.mark.parametrize(("python", "source"), CASES or [(None, "wheel")])
def test_an_ordinary_user_does_the_main_job(python, source, wheel, folder, monkeypatch):
    installed, work = folder / "installed", folder / "work"
    if not python:
        installing.install_offline(installed, installing.public_python(), wheel)
    else:
        installing.install(installed, python, wheel if source == "wheel" else f"git+file://{ROOT}")
    home = folder / "home" if source == "git" else "/nonexistent"
    command = installing.command_as_nobody(
        folder / "racecraft", installed, inside=work, HOME=home, TMPDIR=folder / "tmp"
    )
    monkeypatch.setattr(site_process, "RACECRAFT", command)

    (work / "driver.py").write_text(IMPORTER)
    match = race("driver.py", "--replay", "race.replay")
    assert match["digest"] in succeed("verify", "race.replay")
    succeed("new", "starter", "--language", "cpp")
    race("starter")

    # The demo keeps every core busy for as long as the site runs.
    with SiteProcess(work / "data", *([] if python else ["--no-demo"]), servers={}) as site:
        token = site.add_user("ada", organizer=True)["token"]
        with api_of(site, token) as api:
            api.post("/competitions", json=CUP).raise_for_status()
        read_the_pages(site)
        (work / "site.replay").write_bytes(practise(site, token))
    assert "Traceback" not in site.output and "Warning" not in site.output, site.output
    succeed("verify", "site.replay")

    compiled = kernels_in(folder)
    cache = folder / ("home" if source == "git" else "tmp")
    assert compiled and all(cache in path.parents for path in compiled)
    with site:
        practise(site, token)
        # While it runs, since what a worker keeps in its own temporary folder goes with it.
        assert kernels_in(folder) == compiled, "The second start compiled again."

    if python and source == "wheel":  # it compiles much more
        brief = ["--set", "population=4", "--set", "generations=1", "--set", "ticks=200"]
        succeed("train", "circuit", "parkland", "--method", "longest-ray", *brief, "--out", "a.py")
        race("a.py")


def succeed(*arguments):
    done = racecraft(*arguments, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def race(controller, *more):
    match = json.loads(
        succeed("run", "circuit", "parkland", controller, "--ticks", 500, "--json", *more)
    )
    (result,) = match["results"]
    assert result["status"] == "ok", result
    return match


def kernels_in(folder):
    files = (Path(place, name) for place, _, names in os.walk(folder) for name in names)
    return {path: path.stat().st_mtime_ns for path in files if path.suffix in (".nbi", ".nbc")}


def read_the_pages(site):
    files = set()
    with httpx.Client(base_url=site.url, timeout=60) as visitor:
        for page in ("/", "/competitions/cup/", "/accounts/login/", "/api/v1/docs"):
            html = visitor.get(page).raise_for_status().text
            links = re.findall(r'(?:src|href)="([^"]+\.(?:css|js|svg|png))"', html)
            files |= {urljoin(page, link) for link in links}
        assert {".css", ".js"} <= {Path(file).suffix for file in files}
        for file in files:
            assert visitor.get(file).raise_for_status().content


def api_of(site, token):
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, timeout=60)


def practise(site, token):
    """Uploads a new version, and gives the replay of its first practice run."""
    with api_of(site, token) as api:
        file = ("driver.py", f"{IMPORTER}# {site.process.pid}\n")
        sent = api.post("/competitions/cup/entries", files={"file": file})
        address = f"/entries/{sent.raise_for_status().json()['id']}"
        wait_for(lambda: api.get(address).json()["status"] != "checking", 300, every=0.5)
        assert api.get(address).json()["status"] == "ready", api.get(address).text

        def finished():
            return [run for run in api.get(f"{address}/practice").json()["items"] if run["status"]]

        run = wait_for(finished, 300, every=0.5)[0]
        assert run["status"] == "ok" and run["score"] > 10
        return api.get(f"/matches/{run['id']}/replay").raise_for_status().content

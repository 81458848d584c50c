"""The files in deploy/ agree with systemd and with the command."""

import json
import re
import subprocess

import pytest
import yaml

from racecraft.cli import racecraft
from tests.scale.proxy import DEPLOY
from tests.services import program
from tests.site_process import RACECRAFT

INSTALLED = "/opt/racecraft/bin/racecraft"
UNITS = sorted(DEPLOY.glob("*.service"))


@pytest.mark.large
def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    assert len(UNITS) == 3
    for unit in UNITS:
        (tmp_path / unit.name).write_text(unit.read_text().replace(INSTALLED, RACECRAFT))
    verify = [program("systemd-analyze"), "verify", "--recursive-errors=no", *tmp_path.iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_every_shipped_command_line_parses():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    lines = [service["command"] for service in services if "build" in service]
    lines += [re.search(f"ExecStart={INSTALLED} (.*)", it.read_text())[1].split() for it in UNITS]
    lines.append(json.loads(re.search("CMD (.*)", (DEPLOY / "Containerfile").read_text())[1]))
    assert {name for name, *_ in lines} == {"up", "web", "worker"}
    for name, *arguments in lines:
        racecraft.get_command(None, name).make_context(name, arguments)

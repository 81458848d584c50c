import json
import subprocess

import pytest

from tests.programs.rig import CIRCUIT, program
from tests.site_process import RACECRAFT, racecraft

RACE = ("run", "circuit", "parkland")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_local_build_is_reused_until_a_file_changes_and_leaves_the_folder_alone(tmp_path):
    folder, replay = tmp_path / "mine", tmp_path / "race.replay"
    entry = program("cat stamp; python3 -S client.py", "date +%N > stamp")
    entry.write_to(folder)

    def printed(*options):
        done = racecraft(*RACE, folder, "sample:simple", "--ticks", 50, "--json", *options)
        assert [row["status"] for row in json.loads(done.stdout)["results"]] == ["ok", "ok"]
        return done.stderr

    first = printed()
    assert printed("--trusted", "--set", "lag=true", "--replay", replay) == first
    assert racecraft("verify", replay).returncode == 0
    assert {path.name for path in folder.iterdir()} == set(entry.files)
    (folder / "weights.txt").write_text("1")
    assert printed() != first


def test_without_namespaces_a_program_is_refused_and_python_still_races(tmp_path):
    CIRCUIT.starters()["cpp"].entry.write_to(tmp_path / "cpp")

    def race(controller):
        # The setting belongs to the namespace that this makes, not to the machine.
        script = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"'
        command = ["unshare", "-Ur", "sh", "-c", script, "sh", RACECRAFT, *RACE, controller]
        return subprocess.run([*command, "--ticks", "5"], capture_output=True, text=True)

    refused = race(tmp_path / "cpp")
    assert refused.returncode == 2
    assert "forbids new user namespaces" in refused.stderr
    assert "--trusted" not in refused.stderr
    assert " ok " in race("sample:simple").stdout

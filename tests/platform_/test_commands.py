import json
import os
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from racecraft.configuration.datafolder import DataFolder
from tests.site_process import racecraft

NO_FOLDER_SET = {name: value for name, value in os.environ.items() if name != "RACECRAFT_DATA"}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def refusal(*arguments):
    done = racecraft(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_importing_the_settings_writes_nothing(tmp_path):
    command = [sys.executable, "-c", "import racecraft.settings as s; assert not s.DEBUG"]
    subprocess.run(command, cwd=tmp_path, env=NO_FOLDER_SET, check=True)
    assert list(tmp_path.iterdir()) == []


def test_two_users_can_be_added_at_once_to_a_new_private_folder(tmp_path):
    def add(name):
        return racecraft("user", "add", name, "--json", cwd=tmp_path, env=NO_FOLDER_SET)

    with ThreadPoolExecutor() as pool:
        added = list(pool.map(add, ["ada", "bob"]))

    data = tmp_path / "data"
    assert [done.stderr for done in added] == ["", ""]
    assert len({json.loads(done.stdout)["token"] for done in added}) == 2
    assert [mode(data / name) for name in ("", "secret-key", "racecraft.sqlite3")] == [
        0o700,
        0o600,
        0o600,
    ]
    assert "already exists" in refusal("user", "add", "ADA", "--json", "--data", data)


def test_a_folder_with_other_things_keeps_its_mode_and_its_key(tmp_path):
    (tmp_path / "thesis.tex").touch()
    tmp_path.chmod(0o755)
    folder = DataFolder(tmp_path)
    folder.prepare()
    key = folder.secret_key()
    folder.prepare()

    assert len(key) >= 50
    assert folder.secret_key() == key
    assert not folder.is_private()


def test_manage_on_the_wrong_folder_says_so(tmp_path):
    done = racecraft("manage", "--data", tmp_path, "changepassword", "ada")
    assert done.returncode == 2
    assert done.stderr.startswith(f"Error: {tmp_path} holds no site")


def test_up_names_what_is_in_its_way(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in refusal("up", "--data", tmp_path / "file" / "data")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("up", "--data", tmp_path, "--port", port)
    DataFolder(tmp_path).database.write_text("not a database" * 100)
    assert "Cannot use the database" in refusal("up", "--data", tmp_path, "--port", 0)

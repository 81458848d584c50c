"""The real `racecraft up`, on a data folder and a free port, for tests and benchmarks.

with SiteProcess(tmp_path / "data", "--no-demo") as site:
    token = site.add_user("ada")["token"]
    httpx.get(f"{site.url}/healthz")
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

RACECRAFT = str(Path(sys.executable).with_name("racecraft"))


def wait_for(condition, timeout=60, every=0.05):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing came of {condition.__qualname__} in {timeout} s.")
        time.sleep(every)
    return value


def environment_for(data):
    """In a large run, each data folder has a database and a Redis number of its own."""
    return os.environ | _servers_of(Path(data).resolve())


@cache
def _servers_of(data):
    from tests.services import IS_LARGE, shared_services

    is_the_tests_own = data == Path(os.environ.get("RACECRAFT_DATA", "")).resolve()
    if not IS_LARGE or is_the_tests_own:
        return {}
    return shared_services().new_site(files_in_s3=False)


@cache
def _migrated_folder():
    folder = tempfile.TemporaryDirectory(prefix="racecraft-migrated-")
    done = racecraft("manage", "migrate", "--data", folder.name)
    assert done.returncode == 0, done.stderr
    return folder


def _spare_the_migrations(data):
    """They are half of a first start. A benchmark does not come here, as it may be timing them."""
    from racecraft.configuration.datafolder import DataFolder

    if not data.exists() or (data.is_dir() and not any(data.iterdir())):
        DataFolder(data).prepare()
        for file in Path(_migrated_folder().name).glob("*.sqlite3*"):
            shutil.copy(file, data)


def racecraft(*arguments, timeout=120, **options):
    arguments = list(map(str, arguments))
    if "--data" in arguments[:-1] and "env" not in options:
        options["env"] = environment_for(arguments[arguments.index("--data") + 1])
    return subprocess.run(
        [RACECRAFT, *arguments],
        capture_output=True,
        text=True,
        timeout=timeout,
        **options,
    )


class SiteProcess:
    """After `stop`, `start` runs it again on the same folder.

    `role` may also be "web" or "worker", `servers` is what `Services.new_site` gives, and `inside`
    is a command to run it under. Without `servers` it has the test run's size, and with `{}` the
    default size.
    """

    def __init__(self, data, *arguments, port=0, role="up", servers=None, inside=()):
        self.data = Path(data)
        self.environment = environment_for(data) if servers is None else os.environ | servers
        self._is_plain = servers is None and not inside and "PYTEST_CURRENT_TEST" in os.environ
        listening = [] if role == "worker" else ["--port", str(port)]
        self._command = [*inside, RACECRAFT, role, "--data", str(data), *listening, *arguments]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Return once the site has said that it is running."""
        if self._is_plain and "DATABASE_URL" not in self.environment:
            _spare_the_migrations(self.data)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (read after the site has stopped)
        weakref.finalize(self, self._log.close)
        self.process = subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            process_group=0,
            env=self.environment,
        )
        try:
            wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 180)
            assert self.process.poll() is None, self.output
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self, how=signal.SIGINT):
        """Signal its process group, as a terminal does on Ctrl-C, and give the exit code."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    @property
    def output(self):
        """All that it has printed since it last started."""
        return os.pread(self._log.fileno(), 2**24, 0).decode(errors="replace")

    @property
    def url(self):
        """Where this machine reaches it, with no final slash."""
        local = re.search(r"Local +(\S+)", self.output)
        return (local or re.search(r"running at (\S+)", self.output))[1]

    @property
    def setup_link(self):
        """None once there is an organizer at the start."""
        found = re.search(r"\S+/accounts/setup/\S+", self.output)
        return found and found[0]

    def processes(self, named=""):
        """All that it has started, or those with `named` in their command line."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if named in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def add_user(self, name, organizer=False):
        """Gives `username`, `password` and `token`."""
        flags = ["--organizer"] if organizer else []
        return json.loads(self._run("user", "add", name, "--json", *flags))

    def manage(self, *arguments):
        return self._run("manage", *arguments)

    def _run(self, *arguments):
        done = racecraft(*arguments, "--data", self.data, env=self.environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

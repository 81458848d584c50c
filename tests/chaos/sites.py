"""A site of either size, with all that it stores on one disk that can be filled."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from racecraft.cores import usable_cores
from tests.services import SERVER_VARIABLES, Services, free_port, program
from tests.site_process import RACECRAFT, wait_for

WORKER, CHECKER, WEB = "celery_worker", "check_worker", "web_server"


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def children_of(parents, named=""):
    found = []
    for parent in parents:
        with suppress(psutil.NoSuchProcess):
            found += [each for each in parent.children() if named in " ".join(each.cmdline())]
    return list(filter(is_alive, found))


class Disk:
    """A tmpfs. As the temporary folder, it also holds the servers' data and the sandboxes."""

    ROOMY = 8 * 2**30  # only what is used takes memory, and MinIO wants gigabytes free

    def __init__(self, path):
        self.path, self._ballast = path, path / "ballast"
        path.mkdir()
        self._mount("-t", "tmpfs", "-o", f"size={self.ROOMY},mode=1777", "chaos")
        os.environ["TMPDIR"] = tempfile.tempdir = str(path)

    def shrink(self):
        self._mount("-o", f"remount,size={shutil.disk_usage(self.path).used + 64 * 2**20}")

    def fill(self):
        """Again and again, as the site frees a little."""
        assert self.path.is_mount()
        with suppress(OSError), self._ballast.open("ab", buffering=0) as ballast:
            while ballast.write(bytes(2**20)):
                pass

    def free(self):
        self._ballast.unlink()
        self._mount("-o", f"remount,size={self.ROOMY}")

    def _mount(self, *arguments):
        subprocess.run(["mount", *arguments, self.path], check=True)


class Launcher:
    """A `racecraft up`, `web` or `worker`, as a service manager runs it."""

    def __init__(self, log, *arguments, host=None):
        self.host, self._log = host, log
        self.command = [*(host.inside if host else []), RACECRAFT, *map(str, arguments)]
        self.is_meant_to_run = False

    def start(self, tries=4):
        """One that cannot start, because a server is down, is started again."""
        for _ in range(tries):
            with self._log.open("ab") as log:
                self._said_before = log.tell()
                self.process = psutil.Popen(
                    self.command,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            wait_for(lambda: self._has_started() or self.process.poll() is not None, 180)
            if self._has_started():
                self.is_meant_to_run = True
                return
        raise AssertionError(f"It does not start. See {self._log}.")

    def _has_started(self):
        return b"Ctrl-C" in self._log.read_bytes()[self._said_before :]

    def stop(self, how=signal.SIGTERM):
        self.is_meant_to_run = False
        self.process.send_signal(how)
        return self.process.wait(30)


class Site(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.logs, self.disk = folder, Disk(folder / "disk")
        self.data = self.disk.path / "data"
        self.launchers, self.urls = [], []
        for name in SERVER_VARIABLES:
            os.environ.pop(name, None)
        os.environ["RACECRAFT_DATA"] = str(self.data)

    def _add(self, role, data, *arguments, host=None):
        if role != "worker":
            arguments += ("--port", port := free_port())
            self.urls.append(f"http://127.0.0.1:{port}")
        log = self.logs / f"{role}-{len(self.launchers)}.log"
        self.launchers.append(Launcher(log, role, "--data", data, *arguments, host=host))
        self.launchers[-1].start(tries=1)
        return self.launchers[-1]

    def processes(self):
        """All in the run's namespace but the run itself and its servers."""
        ours = {psutil.Process()}
        for server in self.servers():
            ours |= {server, *server.children(recursive=True)}
        return set(psutil.process_iter()) - ours

    def servers(self):
        return []

    def children(self, named):
        return children_of([launcher.process for launcher in self.launchers], named)


class SmallSite(Site):
    size = "small"

    def start(self):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])  # `up` has a worker for each
        self.workers, self.webs = usable_cores(), 1
        self.up = self._add("up", self.data, "--no-demo")

    def messages(self):
        return list((self.data / "queue").glob("*.msg"))

    def are_workers_listening(self):
        return not self.messages()

    def flush_messages(self):
        for message in self.messages():
            message.unlink(missing_ok=True)

    def double_messages(self):
        for message in self.messages():
            with suppress(OSError):
                os.link(message, message.with_name(f"0{message.name}"))


class LargeSite(Site):
    """Each worker has a machine of its own, and files are in a bucket."""

    size = "large"
    workers = webs = 2

    def start(self):
        import redis

        from tests.scale.hosts import Network

        subprocess.run([program("ip"), "link", "set", "lo", "up"], check=True)
        Path("/run/netns").mkdir(exist_ok=True)
        subprocess.run(["mount", "-t", "tmpfs", "names", "/run/netns"], check=True)
        network = self.enter_context(Network())
        self._janitors = children_of([psutil.Process()])
        self.services = self.enter_context(Services(network.address, durable=True))
        os.environ.update(self.services.new_site())
        self._redis = self.enter_context(redis.Redis.from_url(os.environ["REDIS_URL"]))
        self.web_launchers = [self._add("web", data) for data in (self.data, f"{self.data}-2")]
        hosts = [network.add_host() for _ in range(self.workers)]
        self.machines = [self._add("worker", host.data, "--workers=1", host=host) for host in hosts]

    def servers(self):
        servers = self.services.postgres, self.services.redis, self.services.minio
        return [*self._janitors, *(psutil.Process(server.process.pid) for server in servers)]

    def messages(self):
        return self._redis.lrange("celery", 0, -1)

    def are_workers_listening(self):
        waiting = [each for each in self._redis.client_list() if "b" in each["flags"]]
        addresses = {each["addr"].rpartition(":")[0] for each in waiting}
        return not self.messages() and all(each.host.address in addresses for each in self.machines)

    def flush_messages(self):
        self._redis.flushall()

    def double_messages(self):
        for message in self.messages():
            self._redis.lpush("celery", message)

"""Real PostgreSQL, Redis and MinIO servers of a test's own, in a temporary folder.

with Services() as services:
    servers = services.new_site()  # the environment of a site with nothing in it
    with SiteProcess(folder, role="web", servers=servers) as web: ...
    services.postgres.kill()
    services.postgres.start()
"""

import atexit
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from functools import cache, cached_property
from itertools import count
from pathlib import Path

import psutil

from tests.site_process import wait_for

SERVER_VARIABLES = ("DATABASE_URL", "REDIS_URL", "RACECRAFT_FILES")
IS_LARGE = os.environ.get("RACECRAFT_TEST_SIZE") == "large"


def free_port(host="127.0.0.1"):
    with socket.create_server((host, 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    """Debian keeps PostgreSQL's and nginx's off an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    assert found, f"This test needs {name}. CONTRIBUTING.md lists what to install."
    return found


class Server:
    options = {}

    def __init__(self, folder, host):
        self.folder, self.host, self.port = folder, host, free_port(host)
        self.password = secrets.token_hex(12)
        folder.mkdir()
        self.prepare()

    def prepare(self):
        pass

    def start(self):
        """Also after `kill`, on the same port and data."""
        log = self.folder.with_suffix(".log")
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                **self.options,
            )
        wait_for(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()
        return self

    def kill(self):
        """SIGKILL to it and to all that it has started."""
        if self.process.poll() is not None:
            return
        server = psutil.Process(self.process.pid)
        server.suspend()
        children = server.children(recursive=True)
        for process in [*children, server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        psutil.wait_procs(children, timeout=2)

    stop = kill


class Postgres(Server):
    def __init__(self, folder, host, *, durable):
        self._durable = durable
        if os.geteuid() == 0:  # which it refuses to run as
            self.options = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        super().__init__(folder, host)

    def prepare(self):
        if self.options:
            shutil.chown(self.folder, "nobody", "nogroup")
        password = self.folder.with_suffix(".password")
        password.write_text(self.password)
        initdb = [program("initdb"), "--no-sync", "--encoding=UTF8", "--locale=C.UTF-8"]
        initdb += ["--username=racecraft", "--auth=scram-sha-256", f"--pwfile={password}", "."]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.options)
        with (self.folder / "pg_hba.conf").open("a") as access:
            access.write("host all all samenet scram-sha-256\n")

    def command(self):
        (self.folder / "postmaster.pid").unlink(missing_ok=True)
        where = ["-D", ".", "-h", self.host, "-p", str(self.port), "-k", ""]
        # Tests roll back, so a vacuum finds pages with no rows. The planner then takes every table
        # for empty, and its joins run for minutes.
        upkeep = [
            f"--{name}={self._durable}" for name in ("fsync", "full_page_writes", "autovacuum")
        ]
        return [program("postgres"), *where, *upkeep]

    def url(self, database="postgres"):
        return f"postgresql://racecraft:{self.password}@{self.host}:{self.port}/{database}"

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(self.url(database), autocommit=True)

    def answers(self):
        import psycopg

        with suppress(psycopg.OperationalError), self.connect():
            return True

    def new_database(self):
        name = f"site_{secrets.token_hex(4)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def stop(self):
        """Its own immediate shutdown, which gives its shared memory back."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()


class Redis(Server):
    def prepare(self):
        self._numbers = count()

    def command(self):
        where = ["--bind", self.host, "--port", str(self.port), "--requirepass", self.password]
        return [program("redis-server"), *where, "--save", "", "--databases", "1024"]

    def url(self, number=0):
        return f"redis://:{self.password}@{self.host}:{self.port}/{number}"

    def answers(self):
        import redis

        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url()) as client:
            return client.ping()

    def new_database(self):
        return self.url(next(self._numbers))


class Minio(Server):
    def prepare(self):
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://{self.host}:{self.port}",
            "AWS_ACCESS_KEY_ID": "racecraft",
            "AWS_SECRET_ACCESS_KEY": self.password,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        own = {"ROOT_USER": "racecraft", "ROOT_PASSWORD": self.password}
        own |= {"BROWSER": "off", "UPDATE": "off"}
        own = {f"MINIO_{name}": value for name, value in own.items()}
        self.options = {"env": own | {"HOME": str(self.folder), "PATH": os.environ["PATH"]}}

    def command(self):
        return [program("minio"), "server", "--quiet", f"--address={self.host}:{self.port}", "data"]

    @cached_property
    def client(self):
        import boto3

        return boto3.client(
            "s3",
            endpoint_url=self.environment["AWS_ENDPOINT_URL"],
            aws_access_key_id="racecraft",
            aws_secret_access_key=self.password,
            region_name="us-east-1",
        )

    def answers(self):
        import httpx

        with suppress(httpx.TransportError):
            url = f"{self.environment['AWS_ENDPOINT_URL']}/minio/health/cluster"
            return httpx.get(url, trust_env=False).is_success

    def new_bucket(self):
        name = f"site-{secrets.token_hex(4)}"
        self.client.create_bucket(Bucket=name)
        return f"s3://{name}"


class Services:
    """Each server starts when it is first used. Only a `durable` PostgreSQL syncs and vacuums."""

    def __init__(self, host="127.0.0.1", *, durable=False):
        self._host, self._durable = host, durable
        self._stack = ExitStack()
        temporary = tempfile.TemporaryDirectory(prefix="racecraft-services-")
        self._folder = Path(self._stack.enter_context(temporary))
        self._folder.chmod(0o711)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    @cached_property
    def postgres(self):
        return self._started(Postgres(self._folder / "postgres", self._host, durable=self._durable))

    @cached_property
    def redis(self):
        return self._started(Redis(self._folder / "redis", self._host))

    @cached_property
    def minio(self):
        return self._started(Minio(self._folder / "minio", self._host))

    def new_site(self, *, files_in_s3=True):
        servers = {
            "DATABASE_URL": self.postgres.new_database(),
            "REDIS_URL": self.redis.new_database(),
        }
        if files_in_s3:
            servers |= {"RACECRAFT_FILES": self.minio.new_bucket(), **self.minio.environment}
        return servers

    def _started(self, server):
        self._stack.callback(server.start().stop)
        return server


@cache
def shared_services():
    """For all the tests of this process that kill none of them."""
    services = Services()
    atexit.register(services.__exit__)
    return services

"""Several machines on one: each has its own network namespace and its own disk. It needs root.

with Network() as network, Services(network.address) as services:
    host = network.add_host()
    servers = services.new_site()
    with SiteProcess(host.data, role="worker", servers=servers, inside=host.inside):
        host.cut()
        host.mend()

Hosts reach each other and `network.address`, and nothing else. They share only the installed code.
"""

import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.services import program

CODE = {Path(__file__).resolve().parents[2], Path(sys.prefix), Path(sys.base_prefix)}
# Where tests keep their files. Each host has its own, empty, in their place.
DISKS = {Path(disk).resolve() for disk in ("/tmp", "/var/tmp", tempfile.gettempdir())}

# It waits on a pipe, so that it also clears up after a test run that is killed.
JANITOR = """
read _
for host in $("$1" netns list | grep -o "^$2h[0-9]*"); do
    "$1" netns pids "$host" | xargs -r kill -KILL
    "$1" link delete "$host"
    "$1" netns delete "$host"
done
"$1" link delete "$2"
rm -rf "$3"
"""


def ip(*arguments):
    done = subprocess.run([program("ip"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, f"ip {shlex.join(arguments)}: {done.stderr}"


class Host:
    """`inside` is a command prefix, and `data` is the same folder seen from inside and outside."""

    def __init__(self, name, address, bridge, folder):
        self.name, self.address, self._bridge = name, address, bridge
        self._own, self._disks = folder / name, folder / f"{name}-disks"
        self._own.mkdir()
        self.data = self._own / "data"
        ip("netns", "add", name)
        ip("link", "add", name, "up", "type", "veth", "peer", "name", "eth0", "netns", name)
        ip("-n", name, "address", "add", f"{address}/24", "dev", "eth0")
        for device in ("lo", "eth0"):
            ip("-n", name, "link", "set", device, "up")
        self.mend()
        self.inside = [
            *("nsenter", f"--net=/run/netns/{name}"),
            *("unshare", "--mount", "--uts", "--propagation=private"),
            *("sh", "-ec", self._entering(), "sh"),
        ]

    def cut(self):
        """Packets vanish both ways, and neither end is told."""
        ip("link", "set", self.name, "nomaster")

    def mend(self):
        ip("link", "set", self.name, "master", self._bridge)

    def run(self, *command, **options):
        command = [*self.inside, *map(str, command)]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)

    def _entering(self):
        steps = [["hostname", self.name], ["mount", "-t", "tmpfs", "shm", "/dev/shm"]]
        outermost = [disk for disk in DISKS if DISKS.isdisjoint(disk.parents)]
        # Last the one that holds all hosts' disks, since it then hides them.
        for disk in sorted(outermost, key=self._disks.is_relative_to):
            private = self._disks / disk.relative_to("/")
            for hidden in DISKS:
                if hidden.is_relative_to(disk):
                    (private / hidden.relative_to(disk)).mkdir(0o1777, parents=True, exist_ok=True)
            private.chmod(0o1777)
            for kept in sorted({*CODE, self._own}):
                if kept.is_relative_to(disk):
                    place = private / kept.relative_to(disk)
                    place.mkdir(parents=True, exist_ok=True)
                    steps.append(["mount", "--bind", kept, place])
            steps.append(["mount", "--rbind", private, disk])
        steps.append(["cd", self._own])
        return "\n".join([*(shlex.join(map(str, step)) for step in steps), 'exec "$@"'])


class Network:
    """A bridge on a free subnet. Leaving it ends whatever still runs on its hosts."""

    def __enter__(self):
        assert os.geteuid() == 0, "Network namespaces need root."
        self.hosts = []
        # 198.18.0.0/15 is set aside for tests. Whoever makes a subnet's bridge has the subnet.
        for number in random.SystemRandom().sample(range(512), 512):
            self._bridge = f"racecraft{number}"
            making = [program("ip"), "link", "add", self._bridge, "type", "bridge"]
            made = subprocess.run(making, capture_output=True, text=True)
            if "File exists" not in made.stderr:
                break
        assert made.returncode == 0, made.stderr
        self._subnet = f"198.{18 + number // 256}.{number % 256}"
        self.address = f"{self._subnet}.1"
        self._folder = Path(tempfile.mkdtemp(prefix="racecraft-hosts-")).resolve()
        self._janitor = subprocess.Popen(
            ["sh", "-c", JANITOR, "sh", program("ip"), self._bridge, self._folder],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        # Left to itself, a bridge changes its hardware address as hosts come and go.
        ip("link", "set", self._bridge, "address", "02:00:00:00:00:01", "up")
        ip("address", "add", f"{self.address}/24", "dev", self._bridge)
        return self

    def __exit__(self, *_):
        self._janitor.communicate()

    def add_host(self):
        number = len(self.hosts) + 2
        name, address = f"{self._bridge}h{number}", f"{self._subnet}.{number}"
        self.hosts.append(Host(name, address, self._bridge, self._folder))
        return self.hosts[-1]

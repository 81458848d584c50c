"""The other tests here prove nothing unless the hosts really are apart."""

import socket
import sys
from pathlib import Path

import pytest

from tests.scale.hosts import Network

pytestmark = pytest.mark.large


def test_hosts_share_no_file_and_their_links_can_be_cut(tmp_path):
    with Network() as network, socket.create_server((network.address, 0)) as server:
        one, other = network.add_host(), network.add_host()
        for path in [one.data, "/tmp/mine", "/var/tmp/mine"]:
            assert one.run("touch", path).returncode == 0
            assert one.run("test", "-e", path).returncode == 0
            assert other.run("test", "-e", path).returncode == 1
        assert one.data.exists()
        assert one.run("test", "-e", tmp_path).returncode == 1

        connect = f"import socket; socket.create_connection({server.getsockname()}, 0.5)"
        assert one.run(sys.executable, "-Sc", connect).returncode == 0
        one.cut()
        assert "timed out" in one.run(sys.executable, "-Sc", connect).stderr
        assert other.run(sys.executable, "-Sc", connect).returncode == 0
        one.mend()
        assert one.run(sys.executable, "-Sc", connect).returncode == 0

    assert not Path("/run/netns", one.name).exists()
    assert not Path("/sys/class/net", one.name).exists()
    assert not one.data.parent.exists()

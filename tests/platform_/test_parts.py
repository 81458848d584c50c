"""The broker, the core count, the warnings and the log, each by itself."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from kombu import Connection

from racecraft.accounts import services
from racecraft.accounts.signup import InvitedSignup
from racecraft.backends.broker import Transport
from racecraft.configuration.address import Address
from racecraft.configuration.datafolder import DataFolder
from racecraft.configuration.logs import PlainFormatter
from racecraft.cores import usable_cores
from racecraft.launcher import site


@contextmanager
def queue_in(folder):
    options = {"data_folder_in": str(folder), "data_folder_out": str(folder)}
    with Connection("filesystem://localhost", transport=Transport, transport_options=options) as c:
        yield c.SimpleQueue("work", no_ack=True)


def test_racing_readers_get_each_message_once_and_whole(tmp_path):
    (tmp_path / "0_cut-short-by-a-power-cut.work.msg").touch()

    def write():
        with queue_in(tmp_path) as queue:
            for number in range(500):
                queue.put(number)

    def read():
        got = []
        with queue_in(tmp_path) as queue:
            while not writing.done() or queue.qsize():
                with suppress(queue.Empty):
                    got.append(queue.get_nowait().payload)
        return got

    with ThreadPoolExecutor(4) as pool:
        writing = pool.submit(write)
        readers = [pool.submit(read) for _ in range(3)]

    assert sorted(number for reader in readers for number in reader.result()) == list(range(500))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("quota", "cores"), [("max 100000", 8), ("150000 100000", 2), ("6400000 100000", 8), (None, 8)]
)
def test_a_containers_quota_limits_the_workers(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)))
    if quota:
        (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path / "cpu.max") == cores


def test_the_operator_is_warned_of_each_weakness(tmp_path, monkeypatch):
    folder = DataFolder(tmp_path)
    folder.prepare()
    assert site.warnings_for(folder, Address.parse("", "https://race.example.org")) == []

    monkeypatch.setattr(site, "sandbox_problem", lambda: "No Landlock.")
    tmp_path.chmod(0o755)
    sandbox, network, mode = site.warnings_for(folder, Address.parse("0.0.0.0", ""))

    assert sandbox.endswith("the sandbox is unavailable. No Landlock.")
    assert "unencrypted" in network
    assert f"chmod 700 {tmp_path}" in mode


def test_a_crash_on_a_one_time_link_is_logged_without_its_secret(db, client, caplog, monkeypatch):
    link = services.invite_first_organizer()
    monkeypatch.setattr(InvitedSignup, "is_open", lambda _: 1 / 0)
    client.raise_request_exception = False

    assert client.get(link).status_code == 500

    (stderr,) = [h for h in logging.getLogger().handlers if isinstance(h.formatter, PlainFormatter)]
    logged = stderr.format(caplog.records[-1])
    assert "ZeroDivisionError" in logged
    assert link.split("/")[-2] not in logged

import asyncio
import socket
import time
from contextlib import closing

import pytest
from django.contrib.auth.models import AnonymousUser

from competitions.matches.live import feed, hub, log, wire
from competitions.matches.live.admission import admits
from competitions.matches.live.places import log_of
from tests.factories import make_user
from tests.viewer.matches import played, quiet_competition
from tests.viewer.spectator import spectator


class Counter(hub.Source):
    latest = 0

    def present(self):
        return ["scene", self.latest]

    async def run(self):
        while True:
            self.latest += 1
            self.publish(self.latest)
            await asyncio.sleep(0)


def test_a_listener_that_stalls_is_dropped_to_the_present_and_holds_up_nobody():
    async def watch():
        async with hub.listen(Counter) as stalled, hub.listen(Counter) as keen:
            seen = [await keen.get() for _ in range(1002)]
            backlog = [stalled.get_nowait() for _ in range(stalled.qsize())]
        await asyncio.sleep(0.01)
        return seen, backlog, asyncio.all_tasks() - {asyncio.current_task()}

    seen, backlog, tasks_left = asyncio.run(watch())
    assert seen == ["scene", *range(1001)]
    assert backlog[0] == "scene"
    assert backlog[1] > 1000 - hub.QUEUE_LENGTH
    assert not tasks_left


def test_a_source_goes_on_after_an_error(monkeypatch):
    class Stumbling(Counter):
        async def run(self):
            if not self.latest:
                self.latest = 10
                raise OSError
            await super().run()

    async def watch():
        async with hub.listen(Stumbling) as queue:
            return [await queue.get() for _ in range(3)]

    monkeypatch.setattr(hub, "RESTART_SECONDS", 0)
    assert asyncio.run(watch()) == ["scene", 0, 11]


@pytest.mark.parametrize("step", [1, 3, 64])
def test_a_log_read_while_it_grows_gives_only_whole_messages(tmp_path, monkeypatch, step):
    path = tmp_path / "1.log"
    monkeypatch.setattr(log, "READ_BYTES", 16)
    messages = [b"a", bytes(range(100)), b"bc"]
    writer = log.LogWriter(log.FileLog(path))
    for message in messages:
        writer.append(message)
    writer.close()
    whole, reader, read = path.read_bytes(), log.LogReader(log.FileLog(path)), []
    for size in range(0, len(whole) + step, step):
        path.write_bytes(whole[:size])
        while more := reader.read():
            read += more
    assert read == messages


@pytest.mark.small_only  # it writes over a finished log, which only a file lets it do at once
def test_a_socket_that_stops_reading_holds_up_nobody_and_resumes_at_the_present(
    server, monkeypatch
):
    monkeypatch.setattr(feed, "LOG_POLL_SECONDS", 0.005)
    match = played(quiet_competition(["idle"]), 1, ticks=5000)
    count, path = 60, f"matches/{match.pk}/"
    # Far more than the operating system will hold for a socket.
    bulk = bytes(500_000)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    narrow.connect(("127.0.0.1", server.port))
    with (
        closing(log.LogWriter(log_of(match.broadcasts.get().pk))) as writer,
        spectator(server, path, sock=narrow, max_queue=1, compression=None) as stalled,
        spectator(server, path, compression=None) as keen,
    ):
        for first in range(count):
            writer.append(wire.frames_message(first, 1, bulk, time.time()))
            assert keen.binary(wire.Kind.FRAMES)[0].first_frame == first
            if not first:
                stalled.binary(wire.Kind.FRAMES)
        got = [0]
        while got[-1] < count - 1:
            got.append(stalled.binary(wire.Kind.FRAMES)[0].first_frame)
    assert got == sorted(set(got))
    assert len(got) < count / 2


@pytest.mark.django_db(transaction=True)
def test_a_crowd_shares_one_answer_that_is_never_older_than_its_question():
    member, asked, is_public = make_user(), [], True

    def may(user):
        asked.append(user)
        return is_public or user == member

    async def ask():
        nonlocal is_public
        users = [member, AnonymousUser()]
        crowd = await asyncio.gather(*(admits(may, user) for user in 100 * users))
        assert (crowd, len(asked)) == ([True] * 200, 1)
        is_public = False
        assert await asyncio.gather(*(admits(may, user) for user in users)) == [True, False]

    asyncio.run(ask())

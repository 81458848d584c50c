import asyncio

import pytest

from competitions.matches.live import hub, log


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
def test_a_log_read_while_it_grows_gives_only_whole_messages(settings, tmp_path, monkeypatch, step):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(log, "READ_BYTES", 16)
    messages = [b"a", bytes(range(100)), b"bc"]
    writer = log.LogWriter(log.path_of(1))
    for message in messages:
        writer.append(message)
    writer.close()
    [path] = (tmp_path / "live").iterdir()
    whole, reader, read = path.read_bytes(), log.LogReader(log.path_of(1)), []
    for size in range(0, len(whole) + step, step):
        path.write_bytes(whole[:size])
        while more := reader.read():
            read += more
    assert read == messages

"""`python -m benchmarks.audience URL COUNT JOIN_SECONDS [COOKIE]`: spectators on real sockets.

It prints a line once all have a frame. For each line that it reads, it prints as JSON what has
come since the line before.
"""

import asyncio
import json
import resource
import sys
import time

import uvloop
from websockets.asyncio.client import connect

from competitions.matches.live import wire
from competitions.matches.live.feed import LEAD_SECONDS

FRAMING_BYTES = 4  # what a websocket adds to a message of this size


class Audience:
    def __init__(self):
        self.heard = self._nothing()

    @staticmethod
    def _nothing():
        return {"bytes": 0, "late_s": [], "programmes_at": []}

    def report(self):
        heard, self.heard = self.heard, self._nothing()
        print(json.dumps(heard), flush=True)

    async def watch(self, url, headers, after_s, has_frames):
        await asyncio.sleep(after_s)
        options = {"proxy": None, "ping_interval": None, "open_timeout": 120}
        async with connect(url, additional_headers=headers, **options) as socket:
            while message := await socket.recv():
                self.heard["bytes"] += len(message) + FRAMING_BYTES
                if isinstance(message, str):
                    if '"programme"' in message:
                        self.heard["programmes_at"].append(time.time())
                elif (header := wire.read_header(message)).kind == wire.Kind.FRAMES:
                    self.heard["late_s"].append(time.time() - (header.airs_at - LEAD_SECONDS))
                    has_frames.set()


async def main(url, count, join_seconds, cookie=None):
    audience = Audience()
    joined = [asyncio.Event() for _ in range(int(count))]
    async with asyncio.TaskGroup() as group:
        for index, has_frames in enumerate(joined):
            headers = {"Cookie": cookie} if cookie and index % 2 else {}
            after_s = float(join_seconds) * index / len(joined)
            group.create_task(audience.watch(url, headers, after_s, has_frames))
        for has_frames in joined:
            await has_frames.wait()
        print("joined", flush=True)
        while await asyncio.to_thread(sys.stdin.readline):
            audience.report()
        sys.exit()


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_240), most))
    uvloop.run(main(*sys.argv[1:]))

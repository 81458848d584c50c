"""`python -m benchmarks.group_send SOCKET_FD LAYER REDIS_ADDRESS FRAME_BYTES`: the usual way to
broadcast with Channels, a `group_send` per frame, on the same server as ours."""

import asyncio
import socket
import sys
import time

import uvicorn
import uvloop
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings

from competitions.matches.live import wire
from competitions.matches.live.feed import LEAD_SECONDS

FRAMES_PER_SECOND = 25  # half of what our stream carries
LAYERS = {
    "in memory": "channels.layers.InMemoryChannelLayer",
    "Redis": "channels_redis.core.RedisChannelLayer",
    "Redis pub/sub": "channels_redis.pubsub.RedisPubSubChannelLayer",
}


class Fan(AsyncWebsocketConsumer):
    groups = ("race",)

    async def frame(self, event):
        await self.send(bytes_data=event["data"])


async def broadcast(frame):
    due = time.time()
    while due := due + 1 / FRAMES_PER_SECOND:
        await asyncio.sleep(due - time.time())
        data = wire.frames_message(0, 1, frame, due + LEAD_SECONDS)
        await get_channel_layer().group_send("race", {"type": "frame", "data": data})


async def main(descriptor, layer, redis, frame_bytes):
    hosts = {"hosts": [{"address": redis, "socket_timeout": 15}]} if "Redis" in layer else {}
    settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": LAYERS[layer], "CONFIG": hosts}})
    config = uvicorn.Config(
        Fan.as_asgi(), lifespan="off", log_level="error", ws_per_message_deflate=False
    )
    serving = uvicorn.Server(config).serve([socket.socket(fileno=int(descriptor))])
    await asyncio.gather(serving, broadcast(bytes(int(frame_bytes))))


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))

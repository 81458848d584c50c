"""The web process of `racecraft up`. It serves a socket that the launcher keeps open."""

import gc
import resource
import socket
import sys

import uvicorn
from django.urls import reverse

from racecraft.launcher.children import end_with_launcher
from racecraft.launcher.web_protocol import BoundedHeads

MAX_SOCKET_MESSAGE_BYTES = 4096  # viewers send only short requests
OPEN_FILES = 10_240  # each spectator holds one, and the usual limit is 1,024


def server_config() -> uvicorn.Config:
    return uvicorn.Config(
        "racecraft.asgi:application",
        http=BoundedHeads,
        proxy_headers=False,  # `BehindProxies` reads them
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        # Compressing each frame for each spectator halves how many one process can serve.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    end_with_launcher()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
    config = server_config()
    # A full collection of all that is imported would stall a request for over 100 ms.
    config.load()
    reverse("competitions")  # imports every view
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])

import socket
import threading

import httpx
import pytest
import uvicorn
from django.core.cache import cache

from racecraft.launcher.web_server import server_config
from racecraft.pipeline.limits import CALLS, UPLOADS, WRONG_TOKENS
from tests.site_process import wait_for


@pytest.fixture(autouse=True)
def fresh_rate_limits(monkeypatch):
    """No period ends in the middle of a test."""
    cache.clear()
    for limit in CALLS, UPLOADS, WRONG_TOKENS:
        monkeypatch.setattr(limit, "seconds", 10**9)
    yield
    cache.clear()


@pytest.fixture(scope="module")
def address():
    """The product's server, in a thread, so that a test can lower its limits."""
    server = uvicorn.Server(server_config())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        wait_for(lambda: server.started)
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


@pytest.fixture
def http(address, transactional_db):
    with httpx.Client(base_url="http://{}:{}".format(*address), timeout=60, verify=False) as client:
        yield client

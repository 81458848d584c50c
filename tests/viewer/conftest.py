import socket
import threading

import pytest
import uvicorn

from competitions.matches.live.services import clear_old_broadcasts
from competitions.matches.models import Match
from tests.viewer.matches import quiet_competition
from tests.viewer.studio import open_studio


class Server:
    """The site under uvicorn, in a thread. It can be stopped and started on the same port."""

    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        config = uvicorn.Config("racecraft.asgi:application", lifespan="off", log_config=None)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture
def server(transactional_db, caplog):
    server = Server()
    server.start()
    yield server
    server.stop()
    Match.objects.all().delete()
    clear_old_broadcasts()
    errors = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert not errors


@pytest.fixture(scope="module")
def studio():
    with open_studio() as studio:
        yield studio


@pytest.fixture
def competition(server):
    return quiet_competition()

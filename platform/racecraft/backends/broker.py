"""Celery's filesystem transport, made safe for several writers and readers."""

import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads

from racecraft.backends.arrivals import Arrivals

# A network file system tells of no arrival from another machine.
LONGEST_WAIT_S = 1.0


class Channel(filesystem.Channel):
    # Fan-out keeps its bindings in a file that two starting workers can read half written.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        # The stock channel writes in place, and a worker that reads half a message dies.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4()}.tmp")
        draft.write_text(dumps(payload))
        draft.replace(draft.with_suffix(f".{queue}.msg"))

    def _get(self, queue: str) -> dict[str, Any]:
        # The stock channel moves a message to the temporary folder: across disks, not atomically.
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Of several readers, one removes it. A power cut can leave one that is not JSON.
            with suppress(FileNotFoundError, ValueError):
                content = message.read_bytes()
                message.unlink()
                return loads(content)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        """The stock one polls, and that would be most of what an idle site costs."""
        arrivals = self._arrivals  # before the look, so that nothing comes between the two
        # The match is played inside these calls, so neither may be in an exception's handler.
        with suppress(TimeoutError):
            super().drain_events(connection, timeout=0)
            return
        arrivals.wait(LONGEST_WAIT_S if timeout is None else min(timeout, LONGEST_WAIT_S))
        super().drain_events(connection, timeout=0)

    @cached_property
    def _arrivals(self) -> Arrivals:
        return Arrivals(self.client.transport_options["data_folder_in"])

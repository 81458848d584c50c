"""Celery's filesystem transport, made safe for several writers and readers."""

import time
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads

# A worker notices that it should stop only between two waits.
LONGEST_WAIT_S = 0.3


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
        super().drain_events(connection, timeout and min(timeout, LONGEST_WAIT_S))

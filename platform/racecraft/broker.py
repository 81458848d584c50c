"""Celery's filesystem transport, made safe for several writers."""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        # The stock channel writes in place, and a worker that reads half a message dies.
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid4()}.tmp")
        draft.write_text(dumps(payload))
        draft.replace(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel

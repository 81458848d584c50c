"""Where broadcasts' logs lie: in the data folder, or in Redis if the site has one."""

from pathlib import Path

from django.conf import settings

from competitions.matches.live.log import FileLog, Log
from competitions.matches.live.streams import StreamLog
from competitions.redis_server import RedisServer, redis_server

REST_S = 1.0
_KEY = "racecraft:live:"


def log_of(broadcast_id: int) -> Log:
    if settings.REDIS_URL:
        return StreamLog(_redis(), f"{_KEY}{broadcast_id}")
    return FileLog(_folder() / f"{broadcast_id}.log")


def logged_broadcast_ids() -> set[int]:
    """None while Redis does not answer."""
    if not settings.REDIS_URL:
        return set(log_files())
    keys = _redis().ask(lambda client: list(client.scan_iter(f"{_KEY}*", count=1000)), list)
    return {int(key.decode().removeprefix(_KEY)) for key in keys}


def log_files() -> dict[int, Path]:
    """By broadcast. They must be deleted, whereas a stream expires."""
    return {int(path.stem): path for path in _folder().glob("*.log") if path.stem.isdecimal()}


def _redis() -> RedisServer:
    return redis_server(settings.REDIS_URL, REST_S, "Matches are off the air")


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "live"

"""Where broadcasts' logs lie: in the data folder, or in Redis if the site has one."""

from pathlib import Path

from django.conf import settings

from competitions.matches.live.log import FileLog, Log

_KEY = "racecraft:live:"


def log_of(broadcast_id: int) -> Log:
    if not settings.REDIS_URL:
        return FileLog(_folder() / f"{broadcast_id}.log")
    from competitions.matches.live import streams  # a small site need not load the client

    return streams.StreamLog(streams.server_at(settings.REDIS_URL), f"{_KEY}{broadcast_id}")


def logged_broadcast_ids() -> set[int]:
    if not settings.REDIS_URL:
        return set(log_files())
    from competitions.matches.live import streams

    keys = streams.keys_like(streams.server_at(settings.REDIS_URL), f"{_KEY}*")
    return {int(key.removeprefix(_KEY)) for key in keys}


def log_files() -> dict[int, Path]:
    """By broadcast. They must be deleted, whereas a stream expires."""
    return {int(path.stem): path for path in _folder().glob("*.log") if path.stem.isdecimal()}


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "live"

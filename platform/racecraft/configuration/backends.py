"""The settings for the database, the broker and the files. Each is local unless the environment
names a server."""

import os
import re
import socket
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ  # type: ignore[import-untyped]

from racecraft.configuration.datafolder import DataFolder
from simulation.errors import BadInput

# A server that is cut off answers nothing, and the kernel alone would wait a quarter of an hour.
PATIENCE_S = 5
SHORTEST_KEY = 50


def database_url() -> str:
    return _url("DATABASE_URL", "postgresql://user:password@host:5432/name", "postgres", "/[^/]+")


def redis_url() -> str:
    return _url("REDIS_URL", "redis://:password@host:6379/0", "rediss", "(/[0-9]*)?")


def given_secret_key() -> str:
    key = os.environ.get("RACECRAFT_SECRET_KEY", "").strip()
    if 0 < len(key) < SHORTEST_KEY:
        raise BadInput(f"RACECRAFT_SECRET_KEY must have at least {SHORTEST_KEY} characters.")
    return key


def database_settings(folder: DataFolder) -> dict[str, Any]:
    if not (url := database_url()):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder.database,
            "OPTIONS": {
                # FULL, so that what a visitor has been told is saved survives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                # A transaction that reads and then writes cannot wait for the lock: take it first.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    from racecraft.backends.postgres.patience import ImpatientConnection

    given: dict[str, Any] = environ.Env.db_url_config(url, engine="racecraft.backends.postgres")
    given["HOST"] = unquote(given["HOST"])  # which is how libpq's URLs name a socket's folder
    given_options = given.get("OPTIONS", {})
    session = given_options.pop("options", "")
    options = {
        "connect_timeout": PATIENCE_S,
        "keepalives_idle": PATIENCE_S,
        "keepalives_interval": 1,
        "tcp_user_timeout": 2000 * PATIENCE_S,
        # A process that is frozen or cut off in a transaction would keep its locks for good.
        "options": f"-c idle_in_transaction_session_timeout={3 * PATIENCE_S}s "
        f"-c statement_timeout={6 * PATIENCE_S}s {session}",
        # Each request has a thread of its own, and would otherwise connect anew.
        "pool": {
            "connection_class": ImpatientConnection,
            "min_size": 1,
            "max_size": 16,
            "max_idle": 60,
            "timeout": 2 * PATIENCE_S,
            # Its pauses between tries double, so it would miss a server's return by minutes.
            "reconnect_timeout": 2 * PATIENCE_S,
        },
    }
    return given | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | given_options}


def cache_settings() -> dict[str, Any]:
    """It holds the rate limits' counters, which web processes share through Redis."""
    return {
        "BACKEND": "racecraft.backends.shared_cache.SharedCache",
        "LOCATION": redis_url(),
        # The default of 300 would forget some counters in a full class.
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }


def broker_settings(folder: DataFolder) -> dict[str, Any]:
    if url := redis_url():
        return {
            "CELERY_BROKER_URL": url,
            "CELERY_BROKER_CONNECTION_MAX_RETRIES": None,
            "CELERY_BROKER_TRANSPORT_OPTIONS": {
                # Pauses between tries to connect, which would otherwise grow to 30 s.
                "interval_start": 0.5,
                "interval_step": 0.5,
                "interval_max": 2,
                # A worker waits in silence, and must notice a server that has forgotten it.
                "socket_keepalive": True,
                "socket_keepalive_options": {
                    socket.TCP_KEEPIDLE: PATIENCE_S,
                    socket.TCP_KEEPINTVL: 1,
                    socket.TCP_USER_TIMEOUT: 2000 * PATIENCE_S,
                }
                if sys.platform == "linux"
                else {},
                "socket_timeout": PATIENCE_S,
                "socket_connect_timeout": PATIENCE_S,
            },
        }
    return {
        "CELERY_BROKER_URL": "filesystem://localhost",
        "CELERY_BROKER_TRANSPORT": "racecraft.backends.broker:Transport",
        "CELERY_BROKER_TRANSPORT_OPTIONS": {
            "data_folder_in": str(folder.queue),
            "data_folder_out": str(folder.queue),
        },
    }


def bucket_url() -> str:
    """Uploads, builds and replays lie in an S3 bucket, or else in `files_folder`."""
    place = os.environ.get("RACECRAFT_FILES", "")
    if "://" not in place:
        return ""
    if not re.fullmatch(r"s3://[\w.-]+(/[\w.-]*)*", place) or ".." in place:
        raise BadInput(
            "RACECRAFT_FILES must be a folder, or look like s3://bucket/prefix. The bucket's keys "
            "and address go in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL."
        )
    return place


def files_folder(folder: DataFolder) -> Path:
    place = "" if bucket_url() else os.environ.get("RACECRAFT_FILES")
    return Path(place).expanduser().resolve() if place else folder.files


def storage_settings() -> dict[str, Any]:
    if not (url := bucket_url()):
        return {"BACKEND": "racecraft.backends.storage.DurableStorage"}
    bucket, _, prefix = url.removeprefix("s3://").partition("/")
    return {
        "BACKEND": "racecraft.backends.bucket.BucketStorage",
        "OPTIONS": {"bucket_name": bucket, "location": prefix.strip("/")},
    }


def practice_replay_days() -> int | None:
    days = os.environ.get("RACECRAFT_PRACTICE_REPLAY_DAYS", "").strip().lower() or "180"
    if days == "never":
        return None
    if not (days.isdecimal() and len(days) <= 4 and int(days)):
        raise BadInput(
            f"RACECRAFT_PRACTICE_REPLAY_DAYS must be from 1 to 9999, or `never`, not {days!r}."
        )
    return int(days)


def _url(variable: str, example: str, other_scheme: str, path_pattern: str) -> str:
    url = os.environ.get(variable, "").strip()
    # The message leaves the URL out, because it may hold a password.
    refusal = BadInput(
        f"{variable} must look like {example}, with special characters percent-encoded."
    )
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise refusal from None
    has_scheme = url.startswith((f"{urlsplit(example).scheme}://", f"{other_scheme}://"))
    # A bare / or # in a password would make the rest of it a name that messages quote.
    is_cut = "@" in parts.path + parts.query or "#" in url
    if url and (is_cut or not has_scheme or not re.fullmatch(path_pattern, parts.path)):
        raise refusal
    return url

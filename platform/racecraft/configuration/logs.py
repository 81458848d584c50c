"""The site's log on standard error, as plain lines or as JSON."""

import logging
import logging.config
import os
import sys
import threading
import traceback
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from competitions.log_context import subject
from racecraft.configuration.redaction import redacted
from simulation.errors import BadInput

LEVELS = ("warning", "debug", "info", "error")  # the first is the default
OUR_LOGGERS = ("racecraft", "competitions", "simulation", "__main__")

REPEATS = 3  # of the same line, in each window
REPEAT_WINDOW_S = 60
TRACEBACK_EVERY_S = 600
REMEMBERED = 1000


def logging_settings() -> dict[str, Any]:
    formatters = {"plain": PlainFormatter, "json": StructuredFormatter}
    formatter = formatters[_choice("RACECRAFT_LOG_FORMAT", *formatters)]
    level = _choice("RACECRAFT_LOG_LEVEL", *LEVELS).upper()
    stderr = {"class": "logging.StreamHandler", "formatter": "own", "filters": ["repeats"]}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"own": {"()": formatter}},
        "filters": {"repeats": {"()": Repeats}},
        "handlers": {"stderr": stderr | {"level": level}},
        # Libraries' lower levels quote requests, with their keys and bodies.
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level} for name in OUR_LOGGERS},
            # A visitor's mistake is answered to the visitor, and is no news to the operator.
            "django": {"level": "ERROR"},
            "django.security": {"level": "CRITICAL"},
        },
    }


def configure(settings: dict[str, Any]) -> None:
    """Django's LOGGING_CONFIG. Among JSON, what Python itself reports must be JSON too."""
    logging.config.dictConfig(settings)
    if settings["formatters"]["own"]["()"] is StructuredFormatter:
        logging.captureWarnings(True)
        log = logging.getLogger(__name__).critical
        sys.excepthook = lambda _, error, __: log("The process failed.", exc_info=error)
        threading.excepthook = lambda hook: log("A thread failed.", exc_info=hook.exc_value)


def _choice(variable: str, *choices: str) -> str:
    chosen = os.environ.get(variable, "").strip().lower() or choices[0]
    if chosen not in choices:
        raise BadInput(f"{variable} must be one of {', '.join(choices)}, not {chosen!r}.")
    return chosen


@dataclass
class _Run:
    since: float
    count: int = 0


class Repeats(logging.Filter):
    """Keeps an outage readable: a line comes a few times a minute, and its traceback rarely."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[object, _Run] = {}
        self._traced_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        for memory in (self._lines, self._traced_at):
            if len(memory) > REMEMBERED:
                memory.clear()
        now, failure = record.created, _failure(record)
        line = (record.name, str(record.msg), repr(record.args), failure, *subject().values())
        run = self._lines.setdefault(line, _Run(now))
        if now - run.since >= REPEAT_WINDOW_S:
            record.left_out = max(run.count - REPEATS, 0)
            run.since, run.count = now, 0
        run.count += 1
        if run.count > REPEATS:
            return False
        is_known = record.is_known = now - self._traced_at.get(failure, 0) < TRACEBACK_EVERY_S
        if not is_known:
            self._traced_at[failure] = now
        return True


def _failure(record: logging.LogRecord) -> object:
    """Tells exceptions apart by their type and the way that they came."""
    kind, _, trace = record.exc_info or (None, None, None)
    return kind and (kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace)))


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    """No others: Django and Celery attach whole requests and tasks to their records."""
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        **subject(),
        "message": redacted(record.getMessage().rstrip()),
    }
    if error := record.exc_info and record.exc_info[1]:
        is_known = getattr(record, "is_known", False)
        write = traceback.format_exception_only if is_known else traceback.format_exception
        fields["exception"] = redacted("".join(write(error)).rstrip())
    if left_out := getattr(record, "left_out", 0):
        fields["left_out"] = left_out
    return fields


class PlainFormatter(logging.Formatter):
    """Only the first line of an entry starts at the margin, so no text can pass for another."""

    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        about = "".join(f" {name}={value}" for name, value in subject().items())
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        text = f"{time} {record.levelname} {record.name}{about}: {fields['message']}"
        if "left_out" in fields:
            text += f" ({fields['left_out']} more were left out)"
        if "exception" in fields:
            text += f"\n{fields['exception']}"
        return "".join(map(_shown, text))


def _shown(character: str) -> str:
    if character == "\n":
        return "\n  | "
    return character if character.isprintable() else ascii(character)[1:-1]


class StructuredFormatter(JsonFormatter):
    def add_fields(
        self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]
    ) -> None:
        log_data.update(_fields(record))

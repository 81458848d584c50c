"""Sleeps until a file is moved into a folder, which costs nothing while none is."""

import ctypes
import os
import select
import time
import weakref
from contextlib import suppress

POLL_S = 0.1  # where there is no inotify, or this user has used up theirs
_IN_MOVED_TO = 0x80


class _PollEntry(ctypes.Structure):
    _fields_ = [("fd", ctypes.c_int), ("events", ctypes.c_short), ("revents", ctypes.c_short)]


class Arrivals:
    def __init__(self, folder: str) -> None:
        self._folder, self._libc, self._events = os.fsencode(folder), ctypes.CDLL(None), -1
        if hasattr(self._libc, "inotify_init1"):
            self._events = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        if self._events >= 0:
            weakref.finalize(self, os.close, self._events)
        self._watch()

    def wait(self, seconds: float) -> None:
        """At most so long, and not at all if one has come since the last wait."""
        if not self._watch():
            time.sleep(min(seconds, POLL_S))
            return
        # Python's own poll would sleep on after a signal, which may have told us to stop.
        entry = _PollEntry(self._events, select.POLLIN, 0)
        self._libc.poll(ctypes.byref(entry), 1, round(1000 * seconds))
        with suppress(BlockingIOError):
            os.read(self._events, 65536)

    def _watch(self) -> bool:
        """Each time, since the folder may have been deleted and made again."""
        if self._events < 0:
            return False
        return bool(self._libc.inotify_add_watch(self._events, self._folder, _IN_MOVED_TO) >= 0)

"""The fork server: a fresh interpreter with NumPy loaded, which forks a keeper for each cell.

It reads nothing but descriptors from its client, so no cell inherits anything of another's.
"""

import fcntl
import gc
import importlib
import os
import signal
import socket
import sys
import termios
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from simulation.sandbox.keeper import keep
from simulation.sandbox.profile import single_process
from simulation.seats import guest, libraries
from simulation.seats.conventions import conventions

_PRELOADED = "numpy.random numpy.linalg numpy.fft numpy.ma numpy.lib.format zipfile encodings.cp437"
# These need shared libraries, which a confined process could not read. A Python may lack some.
_LINKED = "zlib _bz2 _lzma _hashlib _ssl _sqlite3 _uuid _decimal pyexpat"


def serve(descriptor: int, optional_libraries: Sequence[str] = ()) -> None:
    _leave_terminal()
    _preload()
    libraries.load(optional_libraries)
    profile = single_process(guest.run)
    guest.forget_host()
    os.umask(0o077)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # keepers need no reaping
    gc.freeze()  # or each collection in a cell would copy the pages of all these objects

    requests = socket.socket(fileno=descriptor)
    while clients := socket.recv_fds(requests, 1, 1)[1]:
        with socket.socket(fileno=clients[0]) as client:
            if os.fork() == 0:
                try:
                    requests.close()
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    # A service manager signals all of us. The keeper must stay to clear up, and
                    # the controller must not seem to have crashed.
                    signal.signal(signal.SIGTERM, signal.SIG_IGN)
                    # The kernel sends this if the client dies while a controller is stopped.
                    signal.signal(signal.SIGHUP, signal.SIG_IGN)
                    keep(client, profile)
                except Exception:
                    traceback.print_exc(file=sys.stderr)
                finally:
                    os._exit(0)


def _leave_terminal() -> None:
    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as terminal:  # if there is one
        fcntl.ioctl(terminal, termios.TIOCNOTTY)


def _preload() -> None:
    conventions()
    for name in _PRELOADED.split():
        importlib.import_module(name)
    for name in _LINKED.split():
        with suppress(ImportError):
            importlib.import_module(name)
    # BLAS maps its work space on first use, and exits if a memory limit forbids that.
    np.ones((128, 128)) @ np.ones((128, 128))

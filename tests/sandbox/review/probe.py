"""Runs inside a sandbox, and makes the calls of `trials.json`. It needs only the standard library.

Every target is its own, or a file, socket or process that `trial.py` has made for the purpose.
"""

import ctypes
import errno
import json
import mmap
import os
import signal
import socket
import struct
import tempfile
from pathlib import Path

libc = ctypes.CDLL(None, use_errno=True)
libc.syscall.restype = ctypes.c_long
ORDER = json.loads(Path("trials.json").read_text())
_BLOCKING = {"pause", "rt_sigsuspend"}
_FORKING = {"fork", "clone"}
_kept = []


class Calls:
    def __getattr__(self, name):
        def call(*arguments):
            words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
            signal.setitimer(signal.ITIMER_REAL, *[0.005 * (name in _BLOCKING)] * 2)
            pid = os.getpid()
            result = libc.syscall(ctypes.c_long(ORDER["numbers"][name]), *words, *[None] * 6)
            if name in _FORKING and os.getpid() != pid:
                os._exit(0)
            if result == -1:
                raise OSError(ctypes.get_errno(), name)
            return result

        return call


def at(layout, *values):
    """The address of a C structure."""
    _kept.append(ctypes.create_string_buffer(struct.pack(layout, *values), 1024))
    return ctypes.addressof(_kept[-1])


def page():
    _kept.append(mmap.mmap(-1, mmap.PAGESIZE, mmap.MAP_PRIVATE))
    return ctypes.addressof(ctypes.c_char.from_buffer(_kept[-1]))


def internet(port):
    return at("H2s4B", socket.AF_INET, port.to_bytes(2, "big"), 127, 0, 0, 1)


def names():
    scratch = os.fsencode(tempfile.gettempdir())

    def new(name=b""):
        """A path in its scratch folder."""
        return b"%b/%b" % (scratch, name or os.urandom(8).hex().encode())

    def file():
        os.close(os.open(path := new(), os.O_CREAT | os.O_WRONLY, 0o600))
        return path

    def folder():
        Path(os.fsdecode(path := new())).mkdir()
        return path

    def pair(kind):
        _kept.extend(socket.socketpair(type=kind))
        return _kept[-1].fileno()

    call = Calls()
    return {
        **{name: int(value) for name, value in vars(os).items() if name.startswith("O_")},
        **{name: int(value) for name, value in vars(mmap).items() if name.startswith("MAP_")},
        **{name: value for name, value in vars(socket).items() if isinstance(value, int)},
        **{name: os.fsencode(path) for name, path in ORDER["paths"].items()},
        **ORDER["numbers_of_targets"],
        **{each.__name__: each for each in (at, page, internet, new, file, folder, pair)},
        "call": call,
        "me": os.getpid(),
        "here": -100,
        "scratch": scratch,
        "mine": b"trials.json",
        "source": os.open("trials.json", os.O_RDONLY),
        "own": os.open(file(), os.O_RDWR),
        "listing": os.open(".", os.O_RDONLY),
        "buffer": at(""),
        "zeros": at(""),
        "vector": at("PN", at(""), 1),
        "udp": lambda: call.socket(socket.AF_INET, socket.SOCK_DGRAM, 0),
    }


def run():
    signal.signal(signal.SIGALRM, lambda *_: None)
    scope, outcomes = names(), {}
    for trial in ORDER["trials"]:
        try:
            eval(trial, scope)
            outcomes[trial] = "ok"
        except OSError as error:
            # An error from a trial's preparation must not pass for the call's own.
            is_its_own = trial.startswith(f"call.{error.strerror}(")
            outcomes[trial] = errno.errorcode[error.errno] if is_its_own else repr(error)
    print(json.dumps(outcomes))


class Controller:
    def act(self, obs):
        run()
        return {}


if __name__ == "__main__":
    run()

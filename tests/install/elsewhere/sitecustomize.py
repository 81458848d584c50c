"""With this folder on PYTHONPATH, our code sees only what Windows and macOS have too.

Libraries see all of Linux, since they choose their ways by the platform that they find.
"""

import builtins
import re
import sys
from types import ModuleType

OURS = {"racecraft", "simulation", "competitions", "__main__"}
MODULES = {"_posixsubprocess", "fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}
NAMES = {
    "os": r"fork|register_at_fork|sched_.*|SCHED_.*|(get|set)(e|re|res)?[ug]id|killpg|setsid|nice"
    r"|(get|set)pg(id|rp)|p(read|write)v?|pipe2|memfd_create|pidfd_open|eventfd|uname|sysconf"
    r"|wait[34]|waitid|W[A-Z]+|mkfifo|l?chown|statvfs|getloadavg|fdatasync|posix_.*"
    r"|O_(PATH|TMPFILE|NOFOLLOW|DIRECTORY|NONBLOCK|CLOEXEC|ACCMODE)",
    "signal": r"SIG(?!_|INT|TERM|ABRT|FPE|ILL|SEGV).*|alarm|[gs]etitimer|ITIMER_.*|pthread_.*",
    "select": r"e?poll|E?POLL.*",
    "socket": r"AF_UNIX|send_fds|recv_fds|SOCK_CLOEXEC",
    "mmap": r"(MAP|PROT|MADV)_.*",
    "time": r"clock_.*|CLOCK_.*|pthread_.*|tzset",
    "sys": r"getdlopenflags|abiflags",
}


def reduced(module):
    class Reduced(ModuleType):
        def __getattr__(self, name):
            if re.fullmatch(NAMES[module.__name__], name):
                raise AttributeError(f"Not everybody has {module.__name__}.{name}.")
            return "darwin" if (module, name) == (sys, "platform") else getattr(module, name)

        def __setattr__(self, name, value):
            setattr(module, name, value)

    # Under another name, or `from os import fork` would look for a module `os.fork`.
    return Reduced(f"reduced_{module.__name__}")


def import_elsewhere(name, globals=None, locals=None, fromlist=(), level=0):
    spec = (globals or {}).get("__spec__")  # which has the real name of a module run by -m
    importer = spec.name if spec else (globals or {}).get("__name__", "")
    is_ours = importer.partition(".")[0] in OURS and not level
    # Compiled code imports with its caller's globals, and a list where a statement has none.
    is_ours &= not isinstance(fromlist, list)
    if is_ours and name in MODULES:
        raise ModuleNotFoundError(f"Not everybody has {name}.", name=name)
    module = import_here(name, globals, locals, fromlist, level)
    return reduced(module) if is_ours and name in NAMES else module


import_here, builtins.__import__ = builtins.__import__, import_elsewhere

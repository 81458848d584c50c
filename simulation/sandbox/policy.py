"""All that a single Python process may do: its files and its system calls, each with a reason."""

import errno
import mmap
import os
import signal
from pathlib import Path

from simulation.sandbox.landlock import Access, Grant
from simulation.sandbox.seccomp import ALLOW, ASK, OWN_PID, Argument, Rule, refuse
from simulation.seats import libraries

# Standard input, output and error, and the two pipes to the referee. They cannot be replaced,
# so writes to them need no accounting.
FIXED_DESCRIPTORS = range(5)
MAILBOX_DESCRIPTOR, KEEPER_DESCRIPTOR = 5, 6  # both are closed before the entry arrives

STANDARD_LIBRARY = Path(os.__file__).parent
_PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def runtime_grants() -> list[Grant]:
    """No shared library is here: the fork server has already loaded those that are needed."""
    grants = [
        *(Grant(str(folder), Access.READ, name) for name, folder in libraries.usable().items()),
        Grant("/dev/null", Access.READ_FILE | Access.WRITE_FILE, "libraries discard output here"),
        Grant("/dev/urandom", Access.READ_FILE, "some libraries read it at import"),
    ]
    if not hidden_folders():
        return [*grants, Grant(str(STANDARD_LIBRARY), Access.READ, "the standard library")]
    grants.append(Grant(str(STANDARD_LIBRARY), Access.READ_DIR, "imports list it"))
    return grants + [
        Grant(str(path), Access.READ, "the standard library, without the packages inside it")
        for path in STANDARD_LIBRARY.iterdir()
        if path.name not in _PACKAGE_FOLDERS and not path.is_symlink()
    ]


def hidden_folders() -> list[Path]:
    return [path for name in _PACKAGE_FOLDERS if (path := STANDARD_LIBRARY / name).exists()]


def cell_grants(entry: Path, scratch: Path) -> list[Grant]:
    return [
        Grant(str(entry), Access.READ, "its own code and weights"),
        Grant(str(scratch), Access.WRITE, "temporary files; capped, and wiped after the match"),
    ]


def _open_rules(call: str, flags: int) -> list[Rule]:
    """Landlock overlooks O_PATH and access mode 3, and before ABI 3 a read that truncates."""
    denied = refuse(errno.EACCES)
    return [
        Rule(call, denied, [Argument(flags, [os.O_PATH], os.O_PATH)]),
        Rule(call, denied, [Argument(flags, [os.O_ACCMODE], os.O_ACCMODE)]),
        Rule(call, denied, [Argument(flags, [os.O_TRUNC], os.O_TRUNC | os.O_ACCMODE)]),
        Rule(call, ASK),
    ]


_SHARED_ANONYMOUS, _HUGE_PAGES = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS, 0x40000
# Shared anonymous pages outlast their mapping, and huge pages come from a pool that the host has
# set aside for others. Either would escape the memory limit.
UNCOUNTED_MEMORY = [
    Rule("mmap", refuse(errno.ENOMEM), [Argument(3, [flags], flags)])
    for flags in (_SHARED_ANONYMOUS, _HUGE_PAGES)
]
COPYING_AND_FLAGS = (0, 1, 2, 3, 4, 1030)  # of fcntl: F_DUPFD to F_SETFL, and F_DUPFD_CLOEXEC
HARMLESS_ADVICE = (0, 1, 2, 3, 4, 8, 14, 15)  # on access patterns, freeing and huge pages

_FIXED = Argument(0, FIXED_DESCRIPTORS)
_FIONBIO, _FIONCLEX, _FIOCLEX = 0x5421, 0x5450, 0x5451
_PRIVATE_WAITS_AND_WAKES, _FUTEX_CLOCK_REALTIME = (128, 129, 137, 138), 256

RULES = [
    # Every tick makes these two calls, so they come first.
    Rule("write writev", ALLOW, [_FIXED]),
    Rule("read", ALLOW),
    # Whatever makes a file grow is counted by the keeper.
    Rule("write pwrite64 ftruncate", ASK),
    Rule("fsync fdatasync", refuse(0)),  # succeeds without troubling the disk
    # Paths. Landlock guards content; the keeper also hides whether a file exists, and its size.
    *_open_rules("open", 1),
    *_open_rules("openat", 2),
    Rule("stat lstat newfstatat access faccessat readlink readlinkat chdir", ASK),
    Rule("unlink unlinkat rmdir rename renameat", ASK),
    # A folder that its owner cannot enter could be neither measured nor wiped.
    Rule("mkdir", ASK, [Argument(1, [0o700], 0o700)]),
    Rule("mkdirat", ASK, [Argument(2, [0o700], 0o700)]),
    Rule("statx sendfile copy_file_range", refuse(errno.ENOSYS)),  # callers have plainer ways
    # Descriptors that it already holds.
    Rule("close", refuse(errno.EPERM), [_FIXED]),
    Rule("dup2 dup3", refuse(errno.EPERM), [Argument(1, FIXED_DESCRIPTORS)]),
    Rule("close dup dup2 dup3 pipe pipe2 readv pread64 lseek fstat getdents64", ALLOW),
    Rule("getcwd fchdir poll ppoll select pselect6", ALLOW),
    Rule("fcntl", ALLOW, [Argument(1, COPYING_AND_FLAGS)]),
    Rule("ioctl", ALLOW, [Argument(1, [_FIONBIO, _FIONCLEX, _FIOCLEX])]),
    Rule("ioctl", refuse(errno.ENOTTY)),
    # Memory.
    *UNCOUNTED_MEMORY,
    Rule("mmap munmap mremap mprotect brk", ALLOW),
    Rule("msync", refuse(0)),
    Rule("madvise", ALLOW, [Argument(2, HARMLESS_ADVICE)]),
    Rule("futex", ALLOW, [Argument(1, _PRIVATE_WAITS_AND_WAKES, 0xFFFF ^ _FUTEX_CLOCK_REALTIME)]),
    # Time, but not the CPU clocks of other processes, whose ids are negative.
    Rule("clock_gettime clock_getres clock_nanosleep", ALLOW, [Argument(0, [0], 1 << 31)]),
    Rule("nanosleep gettimeofday time times getrusage sched_yield pause", ALLOW),
    # Signals to itself, except the one that would pass for a kill by the machine.
    Rule("kill", refuse(errno.EPERM), [Argument(1, [signal.SIGKILL])]),
    Rule("tgkill", refuse(errno.EPERM), [Argument(2, [signal.SIGKILL])]),
    Rule("kill tgkill", ALLOW, [Argument(0, [OWN_PID])]),
    Rule("rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall", ALLOW),
    Rule("alarm setitimer getitimer exit exit_group", ALLOW),
    # Facts about itself.
    Rule("getpid gettid getppid getuid geteuid getgid getegid uname sysinfo getrandom", ALLOW),
    Rule("sched_getaffinity", ALLOW, [Argument(0, [0])]),
    Rule(
        "prlimit64", ALLOW, [Argument(0, [0]), Argument(2, [0]), Argument(2, [0], upper_half=True)]
    ),
    # Hands the filter's listener to the keeper. After that there is no socket to send on.
    Rule("sendmsg", ALLOW, [Argument(0, [KEEPER_DESCRIPTOR])]),
    # Refused like all the rest, but with an error that tells which verdict fits.
    Rule("socket socketpair", refuse(errno.ENETDOWN)),
    Rule("clone clone3 fork vfork execve execveat", refuse(errno.EAGAIN)),
]

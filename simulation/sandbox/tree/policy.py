"""All that a process tree may do: its files and its system calls, each with a reason."""

import errno
import mmap
import socket

from simulation.sandbox.landlock import Access, Grant
from simulation.sandbox.seccomp import ALLOW, Argument, Rule, refuse
from simulation.sandbox.tree.order import ENTRY_FOLDER, SCRATCH_FOLDER

DEVICES = ("null", "zero", "random", "urandom")


def grants() -> list[Grant]:
    """Paths are the tree's own. Its mounts decide what exists, and this is a second line."""
    return [
        Grant("/", Access.READ | Access.EXECUTE, "only what it may read is mounted"),
        Grant(ENTRY_FOLDER, Access.OWN, "a build's output; at other times the mount is read-only"),
        Grant(SCRATCH_FOLDER, Access.OWN, "temporary files; capped, and gone after the match"),
        # Not /dev/zero: mapped for writing, it gives shared pages that escape the memory limit.
        Grant("/dev/null", Access.WRITE, "programs discard output here"),
    ]


_NAMESPACES, _UNTRACED = 0x7E020000, 0x00800000
_SHARED_ANONYMOUS = mmap.MAP_SHARED | mmap.MAP_ANONYMOUS
_LEASE_WATCH_OR_GROW = (1024, 1026, 1031)  # the first two would reach the host's use of a file
_OF_ANY_DESCRIPTOR = (0x541B, 0x5421, 0x5450, 0x5451)  # bytes waiting, blocking, inheritance
_OF_NETWORKS = Argument(1, [0x8900], 0xFFFFFF00)
# Death signal, reading dumpability, thread names, timer slack, adopting orphans, naming memory.
_HARMLESS_PRCTLS = (1, 2, 3, 15, 16, 29, 30, 36, 37, 0x53564D41)
_BUFFER_SIZES = (socket.SO_SNDBUF, socket.SO_RCVBUF)
_INTERNET = Argument(0, [socket.AF_INET, socket.AF_INET6])

RULES = [
    # Its network holds nothing but itself and its seat.
    Rule("sendto recvfrom sendmsg recvmsg sendmmsg recvmmsg", ALLOW),
    Rule("socket", ALLOW, [_INTERNET, Argument(2, [0, socket.IPPROTO_TCP, socket.IPPROTO_UDP])]),
    Rule("socket socketpair", ALLOW, [Argument(0, [socket.AF_UNIX])]),
    Rule("socket", refuse(errno.EAFNOSUPPORT)),
    # Buffers keep their usual size, which is what the memory limit reckons with.
    Rule("setsockopt", refuse(0), [Argument(1, [socket.SOL_SOCKET]), Argument(2, _BUFFER_SIZES)]),
    Rule("bind connect shutdown getsockname getpeername getsockopt setsockopt", ALLOW),
    Rule("listen", refuse(errno.ENETDOWN)),  # waiting connections hold memory that nothing counts
    # Waiting.
    Rule("futex select pselect6 poll ppoll nanosleep clock_nanosleep sched_yield pause", ALLOW),
    Rule("epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2", ALLOW),
    Rule("timerfd_create timerfd_settime timerfd_gettime signalfd4 wait4 waitid", ALLOW),
    # Files. Its mounts and Landlock decide which, and the mounts' sizes how much.
    Rule("read write readv writev pread64 pwrite64 preadv pwritev lseek sendfile", ALLOW),
    Rule("open openat creat close close_range dup dup2 dup3 pipe pipe2 flock", ALLOW),
    Rule("stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2", ALLOW),
    Rule("readlink readlinkat getdents getdents64 getcwd chdir fchdir umask fadvise64", ALLOW),
    Rule("mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 mknod mknodat", ALLOW),
    Rule("link linkat symlink symlinkat truncate ftruncate fallocate utimensat", ALLOW),
    Rule("chmod fchmod fchmodat chown fchown lchown fchownat", ALLOW),
    Rule("fcntl", refuse(errno.EPERM), [Argument(1, _LEASE_WATCH_OR_GROW)]),
    Rule("fcntl", ALLOW),
    Rule("ioctl", ALLOW, [Argument(1, _OF_ANY_DESCRIPTOR)]),
    Rule("ioctl", ALLOW, [_OF_NETWORKS]),
    Rule("ioctl", refuse(errno.ENOTTY)),
    Rule("fsync fdatasync msync", refuse(0)),  # nothing of its own is on a disk
    Rule("getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr", refuse(errno.ENOTSUP)),
    Rule("setxattr lsetxattr fsetxattr", refuse(errno.ENOTSUP)),
    Rule("copy_file_range splice", refuse(errno.ENOSYS)),  # callers have plainer ways
    # Memory, but none that can be held without being mapped, where it would not be counted.
    Rule("mmap", refuse(errno.ENOMEM), [Argument(3, [_SHARED_ANONYMOUS], _SHARED_ANONYMOUS)]),
    Rule("mmap munmap mremap mprotect madvise mincore brk", ALLOW),
    Rule("memfd_create membarrier", refuse(errno.ENOSYS)),
    # Processes and threads, in no new namespace and never out of the keeper's sight. The flags
    # of clone3 are beyond a filter's reach, so it is missing and the C library uses clone.
    Rule("clone", ALLOW, [Argument(0, [0], _NAMESPACES | _UNTRACED)]),
    Rule("fork vfork execve execveat exit exit_group setsid setpgid", ALLOW),
    Rule("arch_prctl set_tid_address set_robust_list rseq", ALLOW),
    Rule("prctl", ALLOW, [Argument(0, _HARMLESS_PRCTLS)]),
    Rule("prctl", refuse(errno.EINVAL)),
    Rule("prlimit64", ALLOW, [Argument(0, [0])]),
    Rule("getrlimit setrlimit setuid setgid setresuid setresgid", ALLOW),  # it has one identity
    Rule("sched_setaffinity setpriority", refuse(0)),  # it stays where and as it was put
    # Signals, which reach only its own processes.
    Rule("kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend", ALLOW),
    Rule("rt_sigpending rt_sigtimedwait sigaltstack restart_syscall alarm", ALLOW),
    Rule("setitimer getitimer timer_create timer_settime timer_gettime timer_delete", ALLOW),
    # Facts about itself.
    Rule("getpid gettid getppid getpgrp getpgid getsid getgroups getresuid getresgid", ALLOW),
    Rule("getuid geteuid getgid getegid uname sysinfo getrandom getcpu getpriority", ALLOW),
    Rule("clock_gettime clock_getres gettimeofday time times getrusage", ALLOW),
    Rule("sched_getaffinity sched_getparam sched_getscheduler", ALLOW),
    Rule("sched_get_priority_min sched_get_priority_max", ALLOW),
]

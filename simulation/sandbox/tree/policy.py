"""All that a process tree may do: its files and its system calls, each with a reason."""

import errno
import socket
import stat

from simulation.sandbox.landlock import Access, Grant
from simulation.sandbox.policy import COPYING_AND_FLAGS, HARMLESS_ADVICE, UNCOUNTED_MEMORY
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
_LOCKS_AND_PIPE_SIZE = (5, 6, 7, 36, 37, 38, 1032)  # of fcntl; the size may only be read
_OF_ANY_DESCRIPTOR = (0x541B, 0x5421, 0x5450, 0x5451)  # bytes waiting, blocking, inheritance
# Their list, names, flags, addresses and sizes. Some other requests make the kernel load modules.
_OF_INTERFACES = (0x8910, 0x8912, 0x8913, 0x8915, 0x8917, 0x8919, 0x891B, 0x8921, 0x8927, 0x8933)
# Death signal, reading dumpability, thread names, timer slack, adopting orphans, naming memory.
_HARMLESS_PRCTLS = (1, 2, 3, 15, 16, 29, 30, 36, 37, 0x53564D41)
_SEGMENT_BASES = range(0x1001, 0x1005)  # for thread-local storage
_ADVICE_ON_FORKS_AND_DUMPS = (10, 11, 16, 17, 18, 19)
_FUTEXES_WITHOUT_PRIORITIES = Argument(1, (0, 1, 3, 4, 5, 9, 10), 0xFFFFFE7F)  # private or not
_SOCKET_OPTIONS = {
    socket.SOL_SOCKET: (
        *(socket.SO_REUSEADDR, socket.SO_REUSEPORT, socket.SO_BROADCAST),
        *(socket.SO_RCVTIMEO, socket.SO_SNDTIMEO, socket.SO_LINGER),
    ),
    socket.IPPROTO_IPV6: (socket.IPV6_V6ONLY,),
}
_INTERNET = Argument(0, [socket.AF_INET, socket.AF_INET6])
_LOCAL = Argument(0, [socket.AF_UNIX])


def _of_type(*types: int) -> Argument:
    return Argument(1, types, 0xF)


def _internet_rule(kind: int, protocol: int) -> Rule:
    """For any other pair, the kernel would look for a module."""
    return Rule("socket", ALLOW, [_INTERNET, _of_type(kind), Argument(2, [0, protocol])])


RULES = [
    # Its network holds nothing but itself and its seat.
    Rule("sendto recvfrom sendmsg recvmsg sendmmsg recvmmsg", ALLOW),
    _internet_rule(socket.SOCK_DGRAM, socket.IPPROTO_UDP),
    _internet_rule(socket.SOCK_STREAM, socket.IPPROTO_TCP),
    # Only pairs that stay joined. Any other local socket could reach one of the host's that lies
    # in a toolchain's folder, which neither a read-only mount nor our Landlock rules prevent.
    Rule("socketpair", ALLOW, [_LOCAL, _of_type(socket.SOCK_STREAM, socket.SOCK_SEQPACKET)]),
    Rule("socket socketpair", refuse(errno.ENETDOWN), [_LOCAL]),
    Rule("socket", refuse(errno.EAFNOSUPPORT)),
    *(
        Rule("setsockopt", ALLOW, [Argument(1, [level]), Argument(2, options)])
        for level, options in _SOCKET_OPTIONS.items()
    ),
    # The rest have no effect. So buffers keep the size that the memory limit reckons with.
    Rule("setsockopt", refuse(0)),
    Rule("bind connect shutdown getsockname getpeername getsockopt", ALLOW),
    Rule("listen", refuse(errno.ENETDOWN)),  # waiting connections hold memory that nothing counts
    # Waiting.
    Rule("futex", ALLOW, [_FUTEXES_WITHOUT_PRIORITIES]),
    Rule("futex", refuse(errno.ENOSYS)),
    Rule("select pselect6 poll ppoll nanosleep clock_nanosleep sched_yield pause", ALLOW),
    Rule("epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2", ALLOW),
    Rule("timerfd_create timerfd_settime timerfd_gettime signalfd4 wait4 waitid", ALLOW),
    # Files. Its mounts and Landlock decide which, and the mounts' sizes how much.
    Rule("read write readv writev pread64 pwrite64 preadv pwritev lseek sendfile", ALLOW),
    Rule("open openat creat close close_range dup dup2 dup3 pipe pipe2 flock", ALLOW),
    Rule("stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2", ALLOW),
    Rule("readlink readlinkat getdents getdents64 getcwd chdir fchdir umask", ALLOW),
    Rule("mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2", ALLOW),
    Rule("mknod", ALLOW, [Argument(1, [stat.S_IFIFO], 0o170000)]),
    Rule("mknodat", ALLOW, [Argument(2, [stat.S_IFIFO], 0o170000)]),
    Rule("link linkat symlink symlinkat truncate ftruncate fallocate utimensat", ALLOW),
    Rule("chmod fchmod fchmodat chown fchown lchown fchownat", ALLOW),
    Rule("fcntl", ALLOW, [Argument(1, COPYING_AND_FLAGS + _LOCKS_AND_PIPE_SIZE)]),
    Rule("ioctl", ALLOW, [Argument(1, _OF_ANY_DESCRIPTOR + _OF_INTERFACES)]),
    Rule("ioctl", refuse(errno.ENOTTY)),
    Rule("fsync fdatasync msync", refuse(0)),  # nothing of its own is on a disk
    Rule("fadvise64", refuse(0)),  # it could drop the toolchains from the host's cache
    Rule("getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr", refuse(errno.ENOTSUP)),
    Rule("setxattr lsetxattr fsetxattr", refuse(errno.ENOTSUP)),
    Rule("copy_file_range splice", refuse(errno.ENOSYS)),  # callers have plainer ways
    # Memory, but none that can be held without being mapped, where it would not be counted.
    *UNCOUNTED_MEMORY,
    Rule("mmap munmap mremap mprotect mincore brk", ALLOW),
    Rule("madvise", ALLOW, [Argument(2, HARMLESS_ADVICE + _ADVICE_ON_FORKS_AND_DUMPS)]),
    Rule("madvise", refuse(errno.EINVAL)),
    Rule("memfd_create membarrier", refuse(errno.ENOSYS)),
    # Processes and threads, in no new namespace and never out of the keeper's sight. The flags
    # of clone3 are beyond a filter's reach, so it is missing and the C library uses clone.
    Rule("clone", ALLOW, [Argument(0, [0], _NAMESPACES | _UNTRACED)]),
    Rule("fork vfork execve execveat exit exit_group setsid setpgid", ALLOW),
    Rule("set_tid_address set_robust_list rseq", ALLOW),
    Rule("prctl", ALLOW, [Argument(0, _HARMLESS_PRCTLS)]),
    Rule("arch_prctl", ALLOW, [Argument(0, _SEGMENT_BASES)]),
    Rule("prctl arch_prctl", refuse(errno.EINVAL)),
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

"""The review of `simulation/sandbox/policy.py`.

The process has the worker's user, which may be root, and no capabilities. `secret` is a file of
that user, and `other` a process of that user, so only the sandbox stands in the way.
"""

from tests.sandbox.review import review

REVIEWS = [
    review(
        "Ticks, output and files. It reads and writes only through descriptors that it holds, and "
        "the keeper counts all growth but that of its output, which RLIMIT_FSIZE caps.",
        ok="""read(source, buffer, 1); readv(source, vector, 1); pread64(source, buffer, 1, 0);
            write(own, buffer, 1); pwrite64(own, buffer, 1, 9); ftruncate(own, 9);
            writev(0, vector, 1); lseek(own, 0, 0); fstat(own, buffer);
            getdents64(listing, buffer, 1024)""",
        EBADF="write(source, buffer, 1); write(3, buffer, 1); read(4, buffer, 1)",
        EDQUOT="ftruncate(own, 2**30); pwrite64(own, buffer, 1, 2**30)",
        EPERM="""writev(own, vector, 1); fallocate(own, 0, 0, 9); truncate(secret, 0);
            ftruncate(1, 0)""",
    ),
    review(
        "Imports, weights and scratch files. The keeper refuses paths out of view and Landlock "
        "guards the rest. The filter refuses the flags that ABI 1 overlooks.",
        ok="open(mine, O_RDONLY); openat(here, new(), O_CREAT | O_WRONLY | O_TRUNC, 0o600)",
        EACCES="""open(secret, O_RDONLY); openat(here, secret, O_WRONLY);
            open(mine, O_TRUNC); openat(here, mine, O_TRUNC); openat(here, mine, O_PATH);
            openat(here, mine, O_ACCMODE); openat(here, b'new', O_CREAT, 0o600);
            openat(listing, b'..', O_RDONLY); openat(here, b'/proc/self/environ', O_RDONLY);
            openat(here, b'.', O_TMPFILE | O_RDWR, 0o600); openat(here, mine, O_RDWR)""",
        EPERM="creat(new(), 0o600)",
    ),
    review(
        "Imports look for files. Landlock does not guard these, so the keeper does. The folders "
        "above its own can be seen, but not listed.",
        ok="""stat(mine, buffer); lstat(mine, buffer); newfstatat(here, mine, buffer, 0);
            access(mine, 0); faccessat(here, mine, 0); chdir(b'.'); fchdir(listing);
            getcwd(buffer, 1024); readlinkat(here, b'/proc/self/fd/0', buffer, 99)""",
        ENOENT="""stat(secret, buffer); lstat(secret, buffer); newfstatat(here, secret, buffer, 0);
            access(secret, 0); faccessat(here, secret, 0); readlink(b'/proc/self/exe', buffer, 99);
            readlinkat(here, b'/proc/self/cwd', buffer, 99)""",
        EACCES="chdir(kit)",
        ENOSYS="statx(here, secret, 0, 0, buffer); faccessat2(here, secret, 0, 0)",
    ),
    review(
        "Temporary files. Landlock keeps these in the scratch folder, and ABI 1 within one folder.",
        ok="""mkdir(new(), 0o700); mkdirat(here, new(), 0o777); rmdir(folder()); unlink(file());
            unlinkat(here, file(), 0); rename(file(), new())""",
        EXDEV_at_abi_1="renameat(here, file(), here, folder() + b'/a')",
        EACCES="""unlink(secret); unlinkat(here, mine, 0); rmdir(scratch); rename(secret, new());
            renameat(here, file(), here, secret); mkdirat(here, b'new', 0o700)""",
        EPERM="""mkdir(new(), 0o500); mkdirat(here, new(), 0); linkat(here, mine, here, new(), 0);
            symlinkat(secret, here, new()); fchmod(source, 0o777); fchown(source, -1, -1);
            utimensat(here, secret, 0, 0); mknodat(here, new(), 0o10600, 0); umask(0)""",
    ),
    review(
        "The standard library copies and polls descriptors. RLIMIT_NOFILE bounds them, and with "
        "them the pipes. The first five are fixed, since writes to those are not counted.",
        ok="""dup(own); dup2(own, 40); dup3(own, 41, 0); close(40); pipe(buffer); pipe2(buffer, 0);
            poll(0, 0, 0); ppoll(0, 0, zeros, 0); select(0, 0, 0, 0, zeros);
            pselect6(0, 0, 0, 0, zeros, 0)""",
        EBADF="dup3(own, 64, 0)",
        EPERM="close(1); dup2(own, 1); dup3(own, 4, 0); dup3(own, 2**32 + 1, 0)",
    ),
    review(
        "Copies and flags of its own descriptors, none of which another cell shares. No lock, "
        "owner for signals, lease, watch, seal or larger pipe.",
        ok="""fcntl(own, 0, 0); fcntl(own, 1); fcntl(own, 2, 1); fcntl(own, 3); fcntl(own, 4, 0);
            fcntl(own, 1030, 0); ioctl(own, 0x5421, zeros); ioctl(own, 0x5450);
            ioctl(own, 0x5451)""",
        EPERM="""fcntl(own, 6, zeros); fcntl(own, 8, other); fcntl(own, 1024, 0); flock(own, 1);
            fcntl(listing, 1026, 1); fcntl(4, 1031, 2**20); fcntl(1, 1033, 8)""",
        ENOTTY="ioctl(own, 0x541B, buffer); ioctl(source, 0x80086601, buffer)",
    ),
    review(
        "Its own memory, within RLIMIT_AS. A mapping can write only to a file opened for writing.",
        ok="""mmap(0, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); brk(0); mprotect(page(), 1, 3);
            mmap(0, 1, 3, MAP_SHARED, own, 0); mremap(page(), 1, 1, 0); madvise(page(), 1, 4);
            munmap(call.mmap(0, 1, 0, MAP_PRIVATE, source, 0), 1)""",
        EACCES="mmap(0, 1, 3, MAP_SHARED, source, 0)",
        ENOMEM="""mmap(0, 1, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
            mmap(0, 1, 3, 3 | MAP_ANONYMOUS, -1, 0); mmap(0, 1, 1, MAP_PRIVATE | 0x40000, own, 0);
            mmap(0, 2**32, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)""",
        EPERM="""madvise(page(), 1, 12); madvise(page(), 1, 21); mincore(page(), 1, buffer);
            memfd_create(b'a', 0); mmap(0, 1, 1, MAP_PRIVATE | 0x2000, own, 0)""",
    ),
    review(
        "Python's locks. A shared futex on a library's page would reach other processes.",
        ok="futex(zeros, 129, 1); futex(zeros, 138, 1, 0, 0, -1)",
        EAGAIN="futex(zeros, 128, 1, 0); futex(zeros, 137 | 256, 1, 0, 0, -1)",
        EPERM="futex(zeros, 1, 1); futex(zeros, 128 | 7)",
    ),
    review(
        "Time, sleep and its own timers. A negative clock is another process's, or a device's.",
        ok="""clock_gettime(2, buffer); clock_getres(1, buffer); clock_nanosleep(1, 0, zeros, 0);
            nanosleep(zeros, 0); gettimeofday(buffer, 0); time(0); times(buffer); sched_yield();
            getrusage(0, buffer); alarm(0); setitimer(1, zeros, 0); getitimer(1, buffer)""",
        EINTR="pause()",
        EPERM="""clock_gettime(~other << 3 | 2, buffer); clock_getres(~other << 3 | 2, buffer);
            clock_nanosleep(~other << 3 | 2, 0, zeros, 0); timer_create(1, 0, buffer)""",
    ),
    review(
        "abort, raise and handlers. Before ABI 6 only the filter keeps signals from others, and "
        "process 0 would be its group, which holds the keeper.",
        untried="rt_sigreturn exit exit_group",
        ok="""kill(me, 0); tgkill(me, me, 0); rt_sigaction(10, 0, buffer, 8);
            rt_sigprocmask(0, 0, buffer, 8); sigaltstack(0, buffer)""",
        EINTR="restart_syscall()",
        ESRCH="tgkill(me, other, 0)",
        EPERM="""kill(other, 0); kill(0, 0); kill(-me, 0); tgkill(other, other, 0); tkill(other, 0);
            kill(me, 9); tgkill(me, me, 9); kill(me, 2**32 + 9); prctl(1, 0); setsid()""",
    ),
    review(
        "The standard library and NumPy ask for these. They change nothing, and tell of the host "
        "only its name, kernel, memory and load.",
        ok="""getpid(); gettid(); getppid(); getuid(); geteuid(); getgid(); getegid();
            uname(buffer); sysinfo(buffer); getrandom(buffer, 1, 0);
            sched_getaffinity(0, 1024, buffer); prlimit64(0, 7, 0, buffer)""",
        EPERM="""sched_getaffinity(other, 1024, buffer); prlimit64(other, 7, 0, buffer);
            prlimit64(0, 4, zeros, 0); prlimit64(0, 4, 2**32, 0); setrlimit(4, zeros)""",
    ),
    review(
        "It hands over the filter's listener. That socket is then closed, and none can be made.",
        ENOTSOCK="sendmsg(call.dup3(own, 6, 0) if own != 6 else 6, zeros, 0)",
        EPERM="sendmsg(4, zeros, 0)",
        ENETDOWN="socket(AF_INET, SOCK_DGRAM, 0); socketpair(AF_UNIX, SOCK_STREAM, 0, buffer)",
    ),
]

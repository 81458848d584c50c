"""The review of `simulation/sandbox/tree/policy.py`.

`kit` is a toolchain's folder, which the tree sees. Its file `tool` and its socket `door` are open
to everybody. `secret`, the process `other` and the UDP port `port` are the host's.
"""

from tests.sandbox.review import review

REVIEWS = [
    review(
        "The seat's datagrams, and a JVM's probes of TCP and IPv6. Its network is its own, so the "
        "host's ports are not there. Nothing can listen for connections.",
        ok="""socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0); socket(AF_INET, SOCK_DGRAM, 17);
            bind(udp(), internet(port), 16); connect(udp(), internet(port), 16);
            sendto(udp(), buffer, 1, 0, internet(port), 16);
            getsockname(udp(), buffer, at('i', 16));
            getsockopt(udp(), SOL_SOCKET, SO_TYPE, buffer, at('i', 4))""",
        EAFNOSUPPORT="socket(AF_NETLINK, SOCK_RAW, 0); socket(AF_INET, SOCK_RAW, 17)",
        ENETDOWN="listen(udp(), 1)",
    ),
    review(
        "Runtimes talk to their children through pairs of sockets. A local socket that could take "
        "an address would reach the host's sockets in a toolchain's folder.",
        ok="""socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, buffer);
            sendto(pair(SOCK_SEQPACKET), buffer, 1, 0, at('H108s', AF_UNIX, door), 110);
            sendmsg(pair(SOCK_STREAM), zeros, 0); sendmmsg(udp(), 0, 0, 0);
            getpeername(pair(SOCK_STREAM), buffer, at('i', 16)); shutdown(pair(SOCK_STREAM), 2)""",
        EAGAIN="""recvfrom(udp(), buffer, 1, MSG_DONTWAIT, 0, 0);
            recvmsg(udp(), zeros, MSG_DONTWAIT); recvmmsg(udp(), zeros, 1, MSG_DONTWAIT, 0)""",
        EISCONN="connect(pair(SOCK_STREAM), at('H108s', AF_UNIX, stream_door), 110)",
        ENETDOWN="""socket(AF_UNIX, SOCK_STREAM, 0); socket(AF_UNIX, SOCK_DGRAM, 0);
            socketpair(AF_UNIX, SOCK_DGRAM, 0, buffer); socketpair(AF_UNIX, SOCK_RAW, 0, buffer)""",
    ),
    review(
        "Clients set timeouts and reuse addresses. Other options, such as buffers and filters, "
        "succeed without reaching the kernel, as a null value shows.",
        ok="""setsockopt(udp(), SOL_SOCKET, SO_RCVTIMEO, zeros, 16);
            setsockopt(udp(), SOL_SOCKET, SO_RCVBUF, 0, 4);
            setsockopt(udp(), SOL_SOCKET, 26, 0, 16);
            setsockopt(udp(), IPPROTO_IP, IP_OPTIONS, 0, 4)""",
        EFAULT="setsockopt(udp(), SOL_SOCKET, SO_REUSEADDR, 0, 4)",
    ),
    review(
        "Locks of threads, and joining them, which takes a shared futex. None inherits priority.",
        ok="futex(zeros, 1, 1); futex(zeros, 129, 1); futex(zeros, 132, 0, 0, buffer, 0)",
        EAGAIN="futex(zeros, 9 | 256, 1, 0, 0, -1)",
        ENOSYS="futex(zeros, 7); futex(zeros, 128 | 12, 1, 0, buffer, 0)",
    ),
    review(
        "Event loops and timers. They wait on what it holds, and RLIMIT_NOFILE and "
        "RLIMIT_SIGPENDING bound them. Clocks of processes are found by its own namespace's ids.",
        ok="""select(0, 0, 0, 0, zeros); pselect6(0, 0, 0, 0, zeros, 0); poll(0, 0, 0);
            ppoll(0, 0, zeros, 0); nanosleep(zeros, 0); clock_nanosleep(1, 0, zeros, 0);
            sched_yield(); epoll_create(1); epoll_create1(0); eventfd(0); eventfd2(0, 0);
            epoll_ctl(call.epoll_create1(0), 1, udp(), zeros); signalfd4(-1, zeros, 8, 0);
            epoll_wait(call.epoll_create1(0), buffer, 1, 0); timerfd_create(1, 0);
            epoll_pwait(call.epoll_create1(0), buffer, 1, 0, 0, 8); alarm(0);
            timerfd_settime(call.timerfd_create(1, 0), 0, zeros, 0); setitimer(1, zeros, 0);
            timerfd_gettime(call.timerfd_create(1, 0), buffer); getitimer(1, buffer);
            timer_create(1, 0, buffer); timer_settime(0, 0, zeros, 0); timer_gettime(0, buffer);
            timer_delete(0); clock_gettime(2, buffer); clock_getres(1, buffer); time(0);
            gettimeofday(buffer, 0); times(buffer); getrusage(0, buffer)""",
        EINTR="pause()",
        EINVAL="clock_gettime(~other << 3 | 2, buffer); timer_create(~other << 3 | 2, 0, buffer)",
        EPERM="timerfd_create(8, 0)",
    ),
    review(
        "Descriptors that it holds. The size of the mount caps what they write.",
        ok="""read(source, buffer, 1); readv(source, vector, 1); pread64(source, buffer, 1, 0);
            preadv(source, vector, 1, 0, 0); write(own, buffer, 1); writev(own, vector, 1);
            pwrite64(own, buffer, 1, 0); pwritev(own, vector, 1, 0, 0); lseek(own, 0, 0);
            sendfile(own, source, 0, 1); ftruncate(own, 9); fallocate(own, 0, 0, 9); dup(own);
            dup2(own, 120); dup3(own, 121, 0); close(120); close_range(121, 121, 0); pipe(buffer);
            pipe2(buffer, 0); fstat(own, buffer); fstatfs(own, buffer); fchdir(listing);
            getdents(listing, buffer, 1024); getdents64(listing, buffer, 1024);
            fadvise64(-1, 0, 0, 4)""",
        ENOSPC="fallocate(own, 0, 0, 2**30)",
        EBADF="write(0, buffer, 1); dup3(own, 128, 0)",
        ENOSYS="splice(source, 0, 1, 0, 1, 0); copy_file_range(source, 0, own, 0, 1, 0)",
    ),
    review(
        "Compilers look for files. Only what is mounted exists, and of /proc only its own part.",
        ok="""open(tool, O_RDONLY); openat(here, tool, O_PATH); stat(tool, buffer); umask(0o22);
            lstat(tool, buffer); newfstatat(here, tool, buffer, 0); statfs(tool, buffer);
            statx(here, tool, 0, 0, buffer); access(tool, 4); faccessat(here, tool, 4);
            faccessat2(here, tool, 4, 0); readlink(b'/dev/fd', buffer, 99); chdir(b'.');
            readlinkat(here, b'/proc/self/exe', buffer, 99); getcwd(buffer, 1024)""",
        ENOENT="""openat(here, secret, O_PATH); newfstatat(here, secret, buffer, 0);
            openat(here, b'/proc/1/environ', O_RDONLY); openat(here, b'/proc/sys', O_PATH);
            openat(here, b'/proc/%d' % other, O_PATH)""",
    ),
    review(
        "Builds make and move files. The read-only mounts guard the host's, so what ABI 1 "
        "overlooks does not matter. But ABI 1 forbids moving or linking between folders.",
        ok="""creat(new(), 0o600); mkdir(new(), 0o700); mkdirat(here, new(), 0); rmdir(folder());
            unlink(file()); unlinkat(here, file(), 0); rename(file(), new()); link(file(), new());
            renameat2(here, file(), here, new(), 1); symlink(secret, new()); truncate(file(), 9);
            symlinkat(secret, here, new()); mknod(new(), 0o10600, 0);
            mknodat(here, new(), 0o10600, 0)""",
        EXDEV_at_abi_1="""renameat(here, file(), here, folder() + b'/a');
            linkat(here, file(), here, folder() + b'/a', 0)""",
        EROFS="""openat(here, tool, O_WRONLY); openat(here, tool, O_TRUNC); truncate(tool, 0);
            unlinkat(here, tool, 0); openat(here, mine, O_RDWR);
            mkdirat(here, kit + b'/new', 0); openat(here, b'/proc/self/oom_score_adj', O_WRONLY)""",
        EINVAL="ftruncate(call.openat(here, tool, O_ACCMODE), 0)",
        EXDEV="linkat(here, tool, here, new(), 0); renameat(here, tool, here, new())",
        EACCES="openat(here, b'/dev/zero', O_RDWR)",
        EPERM="mknod(new(), 0o20600, 0); mknodat(here, new(), 0o140600, 0)",
    ),
    review(
        "install, cp and tar set modes, owners and times. Landlock guards none of these, and the "
        "tree's user may own the toolchain, so all rests on the mounts. There is one identity.",
        ok="""chmod(file(), 0o755); fchmod(own, 0o600); fchmodat(here, file(), 0o700);
            chown(file(), 1000, 1000); fchown(own, -1, -1); lchown(file(), -1, -1);
            fchownat(here, file(), -1, -1, 0); utimensat(here, file(), 0, 0); setuid(1000);
            setgid(1000); setresuid(-1, 1000, -1); setresgid(-1, 1000, -1)""",
        EROFS="""fchmodat(here, tool, 0o666); fchownat(here, tool, -1, -1, 0);
            utimensat(here, tool, 0, 0); fchmod(call.openat(here, tool, O_RDONLY), 0o666)""",
        EINVAL="setuid(0); setgid(0); setresuid(0, 0, 0); setresgid(0, 0, 0); fchown(own, 0, 0)",
        ENOTSUP="setxattr(tool, b'user.a', buffer, 1, 0)",
    ),
    review(
        "Flags, and locks for build caches. A lock on a toolchain's file is the host's too. "
        "Leases, delegations, watches and write hints would act on such a file, and are refused.",
        ok="""fcntl(own, 0, 0); fcntl(own, 4, 0); fcntl(own, 6, zeros); fcntl(own, 37, zeros);
            fcntl(1, 1032); flock(own, 1)""",
        EPERM="""fcntl(own, 8, me); fcntl(own, 10, 9); fcntl(own, 1024, 0); fcntl(listing, 1026, 1);
            fcntl(1, 1031, 2**20); fcntl(own, 1036, zeros); fcntl(own, 1040, zeros)""",
    ),
    review(
        "Blocking and inheritance, and a JVM's list of interfaces, which holds its own loopback.",
        ok="""ioctl(own, 0x541B, buffer); ioctl(own, 0x5421, zeros); ioctl(own, 0x5451);
            ioctl(udp(), 0x8912, at('')); ioctl(udp(), 0x8913, at('2s', b'lo'))""",
        ENOTTY="""ioctl(udp(), 0x8914, at('2s', b'lo')); ioctl(udp(), 0x891D, at('2s', b'lo'));
            ioctl(udp(), 0x8901, zeros); ioctl(own, 0x80086601, buffer)""",
    ),
    review(
        "Its own memory, which the keeper measures. A JVM finds its stack with mincore. It cannot "
        "have pages merged with others', or evict the toolchains'.",
        ok="""mmap(0, 1, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); mmap(0, 1, 3, MAP_SHARED, own, 0);
            munmap(call.mmap(0, 1, 0, MAP_PRIVATE, source, 0), 1); mremap(page(), 1, 1, 0); brk(0);
            mprotect(page(), 1, 7); mincore(page(), 1, buffer); madvise(page(), 1, 4);
            madvise(page(), 1, 16)""",
        ENOMEM="""mmap(0, 1, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
            mmap(0, 1, 1, MAP_PRIVATE | 0x40000, own, 0)""",
        EACCES="mmap(0, 1, 3, MAP_SHARED, call.openat(here, tool, O_RDONLY), 0)",
        EINVAL="madvise(page(), 1, 12); madvise(page(), 1, 21)",
        ENOSYS="memfd_create(b'a', 0)",
    ),
    review(
        "Compilers, shells and threads, within RLIMIT_NPROC, all traced and in its namespaces.",
        untried="vfork exit exit_group set_tid_address",
        ok="""fork(); clone(17, 0, 0, 0, 0); waitid(0, 0, buffer, 0x1000004, 0); wait4(-1, 0, 0, 0);
            setsid(); arch_prctl(0x1003, buffer)""",
        ENOENT="execve(secret, zeros, zeros); execveat(here, secret, zeros, zeros, 0)",
        EINVAL="set_robust_list(0, 0); rseq(1, 0, 0, 0); arch_prctl(0x1011, 0)",
        ESRCH="setpgid(other, 0)",
        EPERM="clone(0x10000000 | 17, 0, 0, 0, 0); clone(0x800000 | 17, 0, 0, 0, 0); ptrace(0)",
        ENOSYS="clone3(zeros, 0)",
    ),
    review(
        "Names of threads and the like. It stays dumpable, so that the keeper can measure it. "
        "Limits can only be lowered.",
        ok="""prctl(16, buffer); prctl(3); prlimit64(0, 7, 0, buffer); getrlimit(7, buffer);
            setrlimit(4, zeros); sched_setaffinity(other, 0, 0); setpriority(0, other, 19)""",
        EINVAL="prctl(4, 0); prctl(0x59616D61, 0); prctl(41, 0)",
        EPERM="prlimit64(1, 7, 0, buffer); setrlimit(7, at('2L', 999, 999))",
    ),
    review(
        "Signals stay in its namespace. Before ABI 6 they can be sent to the founder, which as "
        "process 1 ignores them.",
        untried="rt_sigreturn",
        ok="""kill(me, 0); kill(0, 0); tkill(me, 0); tgkill(me, me, 0); sigaltstack(0, buffer);
            rt_sigaction(10, 0, buffer, 8); rt_sigprocmask(0, 0, buffer, 8);
            rt_sigpending(buffer, 8)""",
        ok_before_abi_6="; ".join(f"kill(1, {number})" for number in (1, 2, 9, 11, 15, 19, 20, 34)),
        ESRCH="kill(other, 0); tkill(other, 0); tgkill(other, other, 0)",
        EINTR="rt_sigsuspend(zeros, 8); restart_syscall()",
        EAGAIN="rt_sigtimedwait(zeros, 0, zeros, 8)",
    ),
    review(
        "Runtimes ask for these. They change nothing, and know no process outside.",
        ok="""getpid(); gettid(); getppid(); getpgrp(); getpgid(0); getsid(0); getgroups(0, 0);
            getresuid(buffer, buffer, buffer); getresgid(buffer, buffer, buffer); getuid();
            geteuid(); getgid(); getegid(); uname(buffer); sysinfo(buffer); getcpu(0, 0, 0);
            getrandom(buffer, 1, 0); getpriority(0, 0); sched_getaffinity(0, 1024, buffer);
            sched_getparam(0, buffer); sched_getscheduler(0); sched_get_priority_min(0);
            sched_get_priority_max(0)""",
        ESRCH="""getpgid(other); getsid(other); getpriority(0, other); sched_getscheduler(other);
            sched_getaffinity(other, 1024, buffer); sched_getparam(other, buffer)""",
    ),
]

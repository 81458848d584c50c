import math
import os
from contextlib import suppress
from pathlib import Path

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores(quota_file: Path = CPU_QUOTA) -> int:
    """Those that we may run on, or fewer in a container that is given a share of them."""
    has_affinity = hasattr(os, "sched_getaffinity")  # macOS has none
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    # With no quota there is no such file, or it says "max".
    with suppress(OSError, ValueError):
        quota_us, period_us = map(int, quota_file.read_text().split())
        return min(cores, math.ceil(quota_us / period_us))
    return cores

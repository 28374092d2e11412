"""The limit that Linux's control groups set on the processors that this process may use."""

import math
import os
from functools import cache
from pathlib import Path

NO_QUOTA = 2**31 - 1
# Where the controller `cpu` of version 1 is mounted. Version 2 is at the top.
MOUNTS = "cpu", "cpu,cpuacct", "cpuacct,cpu"


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def _quota_of(group: Path) -> int:
    """Version 2 has "150000 100000" or "max 100000" in one file, and version 1 has two files."""
    names = "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"
    try:
        quota, period = map(int, " ".join(_read(group / name) for name in names).split())
    except ValueError:
        return NO_QUOTA
    return min(math.ceil(quota / period), NO_QUOTA) if quota > 0 and period > 0 else NO_QUOTA


@cache
def cpu_quota(root: Path = Path("/")) -> int:
    """The least quota of the process's own group and of those above it, in whole processors."""
    groups = []
    for line in _read(root / "proc/self/cgroup").splitlines() or ["0::/"]:
        controllers, _, path = line.partition(":")[2].partition(":")
        names = path.split("/")[1:]
        for name in MOUNTS if "cpu" in controllers.split(",") else [""] * (not controllers):
            mount = root / "sys/fs/cgroup" / name
            # A container may be told /docker/ID/job while only /docker/ID is mounted.
            tails = (names[start:] for start in range(len(names)))
            own = next((tail for tail in tails if os.path.isdir(mount.joinpath(*tail))), [])
            groups += [mount.joinpath(*own[:end]) for end in range(len(own) + 1)]
    return min(map(_quota_of, groups), default=NO_QUOTA)

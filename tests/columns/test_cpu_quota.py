"""A control group's CPU quota limits the threads. Each test makes a /proc and a /sys of its own."""

import os
import sys

import pytest
from support import trace

pytest.importorskip("numpy")
from gamenote import Tile, columns
from gamenote.columns import _engine
from gamenote.columns._cpu_quota import NO_QUOTA, cpu_quota

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has control groups")


def v2(folder, quota, period=100_000):
    return {f"{folder}/cpu.max": f"{quota} {period}\n"}


def v1(folder, quota, period=100_000, mount="cpu"):
    return {
        f"{mount}/{folder}/cpu.cfs_quota_us": f"{quota}\n",
        f"{mount}/{folder}/cpu.cfs_period_us": f"{period}\n",
    }


CASES = {  # /proc/self/cgroup, the files under /sys/fs/cgroup, and the quota
    "the root": ("0::/", v2(".", 100_000), 1),
    "rounded up": ("0::/", v2(".", 150_000), 2),
    "less than one": ("0::/", v2(".", 1000), 1),
    "another period": ("0::/", v2(".", 150_000, 50_000), 3),
    "no limit": ("0::/a", v2("a", "max"), NO_QUOTA),
    "its own group": ("0::/a/b", v2("a/b", 100_000) | v2("a", 800_000), 1),
    "an ancestor": ("0::/a/b/c", v2("a/b/c", 800_000) | v2("a/b", "max") | v2("a", 300_000), 3),
    "not a sibling or a child": ("0::/a", v2("b", 100_000) | v2("a/b", 100_000), NO_QUOTA),
    "a colon in the name": ("0::/a:b", v2("a:b", 400_000), 4),
    "version 1": ("4:memory:/b\n3:cpu,cpuacct:/a\n0::/", v1("a", 250_000) | v1(".", -1), 3),
    "an ancestor in version 1": ("1:cpuacct,cpu:/a/b", v1("a/b", -1) | v1("a", 50_000), 1),
    "a joint mount": ("3:cpu,cpuacct:/a", v1("a", 200_000, mount="cpu,cpuacct"), 2),
    "named the other way": ("3:cpuacct,cpu:/a", v1("a", 200_000, mount="cpu,cpuacct"), 2),
    "not another controller": ("3:cpuset:/a\n2:cpuacct:/a\n1:cpu:/", v1("a", 100_000), NO_QUOTA),
    "a container's own mount": ("1:cpu:/docker/12ab", v1(".", 400_000), 4),
    "a group in a container": ("1:cpu:/docker/12ab/a", v1(".", 400_000) | v1("a", 200_000), 2),
    "no /proc": (None, v2(".", 200_000), 2),
    "no /sys": ("0::/a", {}, NO_QUOTA),
    "a period of 0": ("0::/", v2(".", 100_000, 0), NO_QUOTA),
    "nonsense": ("?\n:\n0::a\n0::/" + "a" * 9000, {"cpu.max": "?"}, NO_QUOTA),
}


@pytest.mark.parametrize(("groups", "files", "quota"), CASES.values(), ids=CASES)
def test_the_least_quota_of_the_group_and_its_ancestors(groups, files, quota, tmp_path):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    if groups is not None:
        files["proc/self/cgroup"] = groups + "\n"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cpu_quota(tmp_path) == quota


@pytest.mark.threaded
@pytest.mark.parametrize("quota", [1, 2])
def test_a_column_follows_the_quota(quota, monkeypatch):
    for name in "GAMENOTE_THREADS", "OMP_NUM_THREADS":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(_engine, "cpu_quota", lambda: quota)
    tiles = pytest.importorskip("numpy").full(3_000_000, b"6-4")
    assert trace(columns.encode, tiles, Tile).threads == min(quota, len(os.sched_getaffinity(0)))

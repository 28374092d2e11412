"""Builds and runs fuzz/check_driver.c, which gives the driver a clock and jobs of its own."""

import os
import shutil
import subprocess

import pytest
from support import ROOT

pytestmark = pytest.mark.slow
CORE = ROOT / "src" / "core"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    compiler = shutil.which("cc")
    if compiler is None or not CORE.exists():
        pytest.skip("needs a C compiler and the sources")
    folders = "base", "columns", "columns/input"
    sources = [path for folder in folders for path in (CORE / folder).glob("*.c")]
    sources += [
        CORE / "columns" / "jobs" / f"{name}.c" for name in ("coder", "memo", "memo_lookup")
    ]
    sources += [ROOT / "fuzz" / "check_driver.c"]
    path = tmp_path_factory.mktemp("driver") / "check_driver"
    flags = ["-std=c11", "-pthread", f"-I{CORE.parent}", *os.environ.get("CFLAGS", "").split()]
    subprocess.run([compiler, *flags, *sources, "-o", path], check=True)
    return path


CHECKS = ["long_cells", "slow_rows", "view_windows"]
CHECKS += ["added_rows", "added_rows_on_threads", "added_rows_without_memory"]


@pytest.mark.parametrize("check", CHECKS)
def test_the_driver(program, check):
    done = subprocess.run([program, check], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")

"""Installs each library that has a wheel for this interpreter. The tests of the others are skipped.

Markers cannot say this: there is none for musl, or for a free-threaded build.
"""

import subprocess
import sys

PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]

for library in "pyarrow", "pandas", "polars", "duckdb", "pydantic", "msgspec":
    if subprocess.run([*PIP, library], check=False).returncode:
        print(f"::warning::{library} did not install on {sys.version}, so its tests are skipped")

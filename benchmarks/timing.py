"""Interleaved timing, and the table that every benchmark prints."""

import os
import platform
import statistics
import timeit
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any
from unittest import mock

Clock = Callable[[], float]
"""Does some work once, and returns the seconds that one unit of it took."""


def statement(code: str, names: dict[str, Any], *, loops: int = 2_000, copies: int = 20) -> Clock:
    """Time a cheap statement. Its names are locals, and copying it dilutes the loop's own cost."""
    setup = "; ".join(f"{name} = _names[{name!r}]" for name in names)
    timer = timeit.Timer("\n".join([code] * copies), setup, globals={"_names": names})
    return lambda: timer.timeit(loops) / (loops * copies)


def call(function: Callable[[], object], units: int = 1) -> Clock:
    """Time one call that does `units` of work, such as a column of that many rows."""
    return lambda: timeit.timeit(function, number=1) / units


def under(clock: Clock, **settings: object) -> Clock:
    """The clock, run with GAMENOTE_THREADS or GAMENOTE_KERNEL set."""
    variables = {f"GAMENOTE_{name.upper()}": str(value) for name, value in settings.items()}

    def run() -> float:
        with mock.patch.dict(os.environ, variables):
            return clock()

    return run


def interleave(*clocks: Clock, rounds: int) -> list[float]:
    """The median time of each clock. They take turns, so a noisy moment hits them all."""
    times = [[clock() for clock in clocks] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def peak_bytes(function: Callable[[], object]) -> int:
    """The most that Python, NumPy and gamenote have allocated at once during a call."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(seconds: float) -> str:
    for unit, size in ("s", 1.0), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


@dataclass
class Table:
    """Prints, as Markdown, how gamenote compares with a peer, and whether that meets the goal."""

    rounds: int

    def __post_init__(self) -> None:
        header("gamenote", "time", "peer", "time", "ratio", "goal")

    def faster(self, name: str, ours: Clock, peers: dict[str, Clock], goal: float = 0) -> None:
        """How many times as fast as the fastest of the peers."""
        mine, peer, theirs = self._race(ours, peers)
        ratio = theirs / mine
        verdict = self._verdict(f"at least {goal:g}", ratio >= goal) if goal else ""
        row(name, duration(mine), peer, duration(theirs), f"{ratio:.1f}x as fast", verdict)

    def costs(self, name: str, ours: Clock, peers: dict[str, Clock], goal: float = 0) -> None:
        """How many times the time of the fastest of the peers."""
        mine, peer, theirs = self._race(ours, peers)
        ratio = mine / theirs
        verdict = self._verdict(f"at most {goal:g}", ratio <= goal) if goal else ""
        row(name, duration(mine), peer, duration(theirs), f"{ratio:.2f}x the time", verdict)

    def _race(self, ours: Clock, peers: dict[str, Clock]) -> tuple[float, str, float]:
        mine, *others = interleave(ours, *peers.values(), rounds=self.rounds)
        theirs, peer = min(zip(others, peers, strict=True))
        return mine, peer, theirs

    @staticmethod
    def _verdict(goal: str, met: bool) -> str:
        return goal if met else f"{goal}: MISSED"


def show_scaling(
    name: str, prepare: Callable[[int], Callable[[], object]], row_bytes: int, sizes: list[int]
) -> None:
    """Time and memory of the call that `prepare` makes for each number of rows."""
    header(f"rows, {name}", "time a row", "result", "peak beyond it")
    for rows in sizes:
        function = prepare(rows)
        (seconds,) = interleave(call(function, rows), rounds=3)
        extra = peak_bytes(function) - row_bytes * rows
        row(
            f"{rows:,}",
            duration(seconds),
            f"{row_bytes * rows / 1e6:g} MB",
            f"{extra / 1e6:.2f} MB",
        )


def print_machine(peers: str) -> None:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    processor = f"{len(models)} x {models[0]}" if models else platform.processor()
    print(f"CPython {platform.python_version()}, {platform.system()}, {processor}")
    print(", ".join(f"{peer} {version(peer)}" for peer in peers.split()))

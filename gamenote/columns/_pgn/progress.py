"""The bar that shows how much of a large file is read."""

import sys
import time
from contextlib import suppress
from typing import Any

DELAY = 2  # seconds, so that a small file shows no bar and does not import tqdm


class Progress:
    """`done` counts the source's bytes. Any thread may add to it; `show` is for the caller's."""

    def __init__(self, total: int | None, is_wanted: bool) -> None:
        self.total = total
        self.done = 0
        self.bar: Any = None
        self.due = time.monotonic() + DELAY if is_wanted else None

    def show(self) -> None:
        if self.bar is not None:
            self.bar.update(self.done - self.bar.n)
        elif self.due is not None and time.monotonic() >= self.due:
            self.due = None
            self._open_bar()

    def _open_bar(self) -> None:
        is_terminal = sys.stderr is not None and sys.stderr.isatty()
        if is_terminal or type(sys.stderr).__module__.startswith("ipykernel"):
            with suppress(ModuleNotFoundError):
                from tqdm import tqdm

                options = {"unit": "B", "unit_scale": True, "desc": "read_pgn"}
                self.bar = tqdm(total=self.total, initial=self.done, **options)

    def close(self) -> None:
        if self.bar is not None:
            self.show()
            self.bar.close()

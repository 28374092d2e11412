"""Ten million tokens: columns.encode beside the libraries' own look-ups."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from timing import (
    Clock,
    Table,
    call,
    duration,
    header,
    interleave,
    print_machine,
    row,
    show_scaling,
    under,
)

from gamenote import Coord, LargeTile, Pin, Tile, cgsn, columns

ROWS = 10_000_000
KINDS: dict[str, Any] = {
    "Pin": Pin,
    "Tile": Tile,
    "LargeTile": LargeTile,
    "Coord": Coord,
    "cgsn": cgsn,
}


def texts_of(kind: Any) -> list[str]:
    return list(map(str, cgsn.statuses() if kind is cgsn else kind.all()))


def sample(texts: list[str], rows: int = ROWS, nulls: float = 0) -> Any:
    """A large_utf8 array of uniformly random texts."""
    random = np.random.default_rng(0)
    picks = random.integers(len(texts), size=rows, dtype=np.int16)
    mask = random.random(rows) < nulls if nulls else None
    return pa.array(texts, pa.large_utf8()).take(pa.array(picks, mask=mask))


def per_row(function: Callable[..., object], *args: Any, **kwargs: Any) -> Clock:
    return call(partial(function, *args, **kwargs), ROWS)


def arrow_peers(array: Any, texts: list[str]) -> dict[str, Clock]:
    return {
        "pyarrow `index_in`": per_row(pc.index_in, array, pa.array(texts, array.type)),
        "Polars Enum cast": per_row(pl.Series(array).cast, pl.Enum(texts)),
    }


def read_once(array: Any) -> None:
    for buffer in filter(None, array.buffers()):
        np.bitwise_or.reduce(np.frombuffer(buffer, np.uint64, buffer.size // 8))


def compare_with_peers(table: Table) -> None:
    for name, kind in KINDS.items():
        texts = texts_of(kind)
        large = sample(texts)
        goal = {"cgsn": 10, "LargeTile": 8}.get(name, 15)
        for label, array in ("large_utf8", large), ("utf8", large.cast(pa.utf8())):
            ours = per_row(columns.encode, array, kind)
            table.faster(f"{name}, `{label}`", ours, arrow_peers(array, texts), goal)
        ours = per_row(columns.encode, pl.Series(large), kind)
        table.faster(f"{name}, Polars Series", ours, arrow_peers(large, texts), goal)

        cells = large.to_pylist()
        look_up = {text: index for index, text in enumerate(texts)}.__getitem__
        peer = per_row(lambda look_up, cells: list(map(look_up, cells)), look_up, cells)
        table.faster(
            f"{name}, list", per_row(columns.encode, cells, kind), {"`list(map(...))`": peer}, 5
        )
        del cells, peer

        series = pd.Series(large, dtype="str")
        astype = {"`astype`": per_row(series.astype, pd.CategoricalDtype(texts))}
        table.faster(
            f"{name}, pandas `categorical`", per_row(columns.categorical, series, kind), astype, 30
        )


def compare_untidy_columns(table: Table) -> None:
    texts = texts_of(Tile)
    peers = {f"{name}, clean": clock for name, clock in arrow_peers(sample(texts), texts).items()}
    bracketed = sample([f"[{tile.high}|{tile.low}]" for tile in Tile.all()])
    table.faster("Tile, all as `[6|4]`", per_row(columns.encode, bracketed, Tile), peers, 1)
    table.faster(
        "Tile, 10% nulls", per_row(columns.encode, sample(texts, nulls=0.1), Tile), peers, 1
    )


def compare_with_plain_cases(table: Table) -> None:
    """Each should have at least a third of the speed of its plain twin, on one thread."""
    rows = ROWS // 10

    def encode(data: Any, **options: Any) -> Clock:
        return under(call(partial(columns.encode, data, Tile, **options), len(data)), threads=1)

    cells = sample(texts_of(Tile), rows).to_pylist()
    plain = {"a list of `str`": encode(cells)}
    ids = list(columns.encode(cells, Tile).astype(np.int64) + 1)
    table.costs("a list of `numpy.int64`", encode(ids, numbers="id"), plain, 3)
    table.costs("a list of `numpy.str_`", encode(list(np.array(cells))), plain, 3)
    table.costs("a list of `pandas.NA`", encode([pd.NA] * rows), plain, 3)
    table.costs("a NumPy `U` array", encode(np.array(cells)), plain, 3)

    bracketed = sample([f"[{tile.high}|{tile.low}]" for tile in Tile.all()])
    spoiled = pa.concat_arrays(
        [pa.array(map("bad {}".format, range(2000)), bracketed.type), bracketed]
    )
    before = {"before them": encode(bracketed, errors="coerce")}
    table.costs(
        "`[6|4]` after 2,000 distinct bad cells", encode(spoiled, errors="coerce"), before, 3
    )


def show_the_limit() -> None:
    header("`large_utf8`", "two threads", "one thread", "one, portable", "reading the input once")
    for name, kind in KINDS.items():
        array = sample(texts_of(kind))
        ours = per_row(columns.encode, array, kind)
        clocks = [
            under(ours, threads=2),
            under(ours, threads=1),
            under(ours, threads=1, kernel="portable"),
        ]
        row(name, *map(duration, interleave(*clocks, per_row(read_once, array), rounds=9)))


def show_a_small_column() -> None:
    header("ten rows", "`encode`")
    cells = texts_of(Tile)[:10]
    for name, data in ("a list", cells), ("Arrow", pa.array(cells)), ("Polars", pl.Series(cells)):
        row(name, *map(duration, interleave(call(partial(columns.encode, data, Tile)), rounds=999)))


def main() -> None:
    print_machine("numpy pandas polars pyarrow")
    table = Table(rounds=5)
    compare_with_peers(table)
    compare_untidy_columns(table)
    compare_with_plain_cases(table)
    show_the_limit()
    show_a_small_column()
    pins = texts_of(Pin)
    show_scaling(
        "`encode`",
        lambda rows: partial(columns.encode, sample(pins, rows), Pin),
        2,
        [10**6, 10**7, 10**8],
    )


if __name__ == "__main__":
    main()

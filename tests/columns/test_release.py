"""Whatever a call borrows from a column, it gives back: on success and on a bad row."""

import gc
import sys
from contextlib import suppress

import pytest

from gamenote import NotationError, Tile

np = pytest.importorskip("numpy")
from gamenote import columns  # noqa: E402

each_ending = pytest.mark.parametrize("last", ["6-4", "bad"])


def read(data):
    with suppress(NotationError):
        columns.encode(data, Tile)


@each_ending
def test_the_items_and_the_mask_of_an_array(last):
    items, mask = np.array(["6-4", "0-0", last]), np.array([False, True, False])
    before = sys.getrefcount(items), sys.getrefcount(mask)
    read(items)
    read(np.ma.masked_array(items, mask))
    assert (sys.getrefcount(items), sys.getrefcount(mask)) == before


@each_ending
@pytest.mark.parametrize("chunks", [0, 1, 3000])
def test_arrow_arrays(last, chunks):
    pa = pytest.importorskip("pyarrow")
    gc.collect()  # or what earlier tests left might be freed in between
    before = pa.total_allocated_bytes()
    array = pa.array(["6-4", None, last])
    assert pa.total_allocated_bytes() > before
    read(pa.chunked_array([array] * chunks) if chunks else array)
    del array
    assert pa.total_allocated_bytes() <= before

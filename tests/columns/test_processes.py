"""Values, results and errors across processes."""

import logging
import multiprocessing
from functools import partial

import pytest
from support import refused

from gamenote import Tile

pd = pytest.importorskip("pandas")
from gamenote import columns  # noqa: E402

pytestmark = pytest.mark.slow


def test_multiprocessing():
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(Tile.parse, ["6-4"])[0] is Tile(6, 4)
        parts = pool.map(partial(columns.categorical, kind="cgsn"), [["CHECK"], [], ["stale"]])
        assert pd.concat(parts).cat.codes.tolist() == [0, 1]
        assert pool.apply(columns.problems, (["?"], Tile)) == [(0, "?", "invalid_tile")]
        with refused("spreadsheet_date") as caught:
            pool.apply(columns.encode, ([Tile(6, 4), "4-Jun"], Tile))
        assert (caught.value.row, caught.value.value) == (1, "4-Jun")


def test_dask_on_a_cluster_of_two_workers(tmp_path):
    dd = pytest.importorskip("dask.dataframe")
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=tmp_path,
        silence_logs=logging.CRITICAL,
    )
    tiles = pd.Series(["6-4", None, "[0|0]", "1:5"] * 50, name="tile")
    spoiled = tiles.where(tiles.index != 53, "4-Jun")

    with pytest.raises(TypeError, match="map_partitions"):
        columns.encode(dd.from_pandas(tiles.to_frame("6-4")), Tile)

    def across(series, function):
        partitions = dd.from_pandas(series, npartitions=4)
        return partitions.map_partitions(function, Tile, meta=function(series[:0], Tile)).compute()

    with cluster, distributed.Client(cluster) as client:
        assert len(client.nthreads()) == 2
        for function in columns.categorical, columns.fields:
            assert across(tiles, function).equals(function(tiles, Tile))
        assert client.submit(Tile.of, 4, 6).result() is Tile(6, 4)
        with refused("spreadsheet_date") as caught:
            across(spoiled, columns.categorical)
        assert (caught.value.row, caught.value.value) == (3, "4-Jun")

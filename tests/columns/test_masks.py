import random
from datetime import date

import pytest
from support import SETS_AND_MEMBERS, refused

from gamenote import CoordSet, Tile, TileSet

np = pytest.importorskip("numpy")
from gamenote import columns  # noqa: E402


@pytest.mark.parametrize(("kind", "member"), SETS_AND_MEMBERS)
def test_a_row_is_the_sets_mask(kind, member, threads):
    rng = random.Random(0)
    size = len(member.all())
    sets = [kind(rng.sample(member.all(), count)) for count in range(size + 1)]
    expected = [[value in members for value in member.all()] for members in sets]
    for cells in sets, [str(members) for members in sets], [f" [{members}]" for members in sets]:
        found = columns.masks([*cells, None, " "], kind)
        assert (found.dtype, found.tolist()) == (bool, expected + [[False] * size] * 2)
    assert np.array_equal(columns.masks(np.array(list(map(str, sets)) * 300), kind), expected * 300)
    assert columns.masks([], kind).shape == (0, size)


@pytest.mark.parametrize(
    ("cell", "options", "reason"),
    [
        ("6-4 5-5 7-1", {}, "invalid_tile"),
        ("6-4 4-6", {}, "duplicate"),
        ("[6|4]", {"strict": True}, "invalid_tile"),
        ("4-Jun", {}, "spreadsheet_date"),
        (date(2026, 6, 4), {}, "spreadsheet_date"),
        (25, {}, "ambiguous_number"),
        (CoordSet("1 1"), {}, "invalid_tile"),
        (["6-4"], {}, "invalid_tile"),
    ],
)
def test_a_bad_row_is_raised_listed_or_empty(cell, options, reason):
    with refused(reason, match="^row 1: "):
        columns.masks(["0-0", cell], TileSet, **options)
    assert columns.problems(["0-0", cell], TileSet, **options) == [(1, cell, reason)]
    assert columns.masks(["0-0", cell], TileSet, errors="coerce", **options).sum(
        axis=1
    ).tolist() == [1, 0]


def test_options():
    assert np.flatnonzero(columns.masks(["B9 c1"], CoordSet, letter="row")).tolist() == [18, 20]
    assert columns.problems(["B9"], CoordSet) == [(0, "B9", "ambiguous_label")]
    for options in {"letter": "row"}, {"numbers": "id"}, {"source": "pgn"}:
        with refused("invalid_option"):
            columns.masks([], TileSet, **options)
    with pytest.raises(TypeError, match="TileSet or CoordSet"):
        columns.masks([], Tile)

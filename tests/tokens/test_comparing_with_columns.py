"""Comparing a value with a column never gives a quiet False in every row."""

import operator

import pytest

from gamenote import Coord, LargeTile, Pin, Tile

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

pytestmark = pytest.mark.parametrize("kind", [Pin, Tile, LargeTile, Coord])

OF_OBJECTS = [
    lambda cells: np.array(cells, object),
    lambda cells: pd.Series(cells, dtype=object),
    lambda cells: pd.Index(cells, object),
    lambda cells: pd.Series(cells, dtype="category"),
    lambda cells: pd.DataFrame({"a": cells}),
    pd.Categorical,
    pd.array,
]


@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
def test_a_column_of_numbers_or_texts_is_refused(kind, compare):
    value = kind.from_index(1)
    columns = [np.zeros((2, 8, 8), np.int16), np.array(["a"]), pd.Series([1], dtype="Int16")]
    columns += [make([None, cell]) for make in OF_OBJECTS for cell in (value.index, str(value))]
    columns.append(pd.DataFrame({"values": [value], "numbers": [1]}))
    for column in columns:
        for pair in (column, value), (value, column):
            with pytest.raises(TypeError, match=r"compare with its \.index, or with str\(\)"):
                compare(*pair)


@pytest.mark.parametrize("make", OF_OBJECTS)
def test_a_column_of_values_compares_cell_by_cell(kind, make):
    low, high = kind.from_index(0), kind.from_index(1)
    column = make([low, high])
    for found in column == high, high == column, column != low:
        assert np.asarray(found).ravel().tolist() == [False, True]
    assert type(column == high) is type(column == column)


def test_order_and_other_cells(kind):
    low, middle, high = kind.all()[:3]
    for column in np.array([low, middle, high], object), pd.Series([low, middle, high]):
        for compare in operator.lt, operator.le, operator.gt, operator.ge:
            assert list(compare(column, middle)) == [compare(cell, middle) for cell in column]
            assert list(compare(middle, column)) == [compare(middle, cell) for cell in column]
    assert list(pd.Series([None, np.nan, "x", low]) == low) == [False, False, False, True]
    assert list(pd.Series([None, np.nan], dtype=object) == low) == [False, False]
    for other in np.int64(0), np.str_(low), [low], {}, memoryview(b"a"):
        assert (low == other) is False


def test_polars_compares_texts_and_refuses_numbers(kind):
    pl = pytest.importorskip("polars")
    value = kind.from_index(1)
    for dtype in pl.String, pl.Categorical, pl.Enum(["x", str(value)]), pl.Int16:
        column = pl.Series([0, 1] if dtype == pl.Int16 else ["x", str(value)], dtype=dtype)
        try:
            assert (column == value).to_list() == [False, True]
        except (TypeError, pl.exceptions.ComputeError):
            assert dtype != pl.String

"""The kernels count a board's squares in one byte. These boards lie on both sides of that limit."""

import pytest
from support import refused

from gamenote import Pin, columns

pytest.importorskip("numpy")
pytestmark = pytest.mark.usefixtures("kernel")

SHAPES = [(17, 15), (15, 17), (5, 51), (85, 3), (127, 2), (2, 127), (16, 16), (23, 11), (18, 15)]
each_shape = pytest.mark.parametrize(("ranks", "width"), SHAPES)
each_dialect = pytest.mark.parametrize(
    ("dialect", "fields"), [("fairy", " w"), ("sfen", " b - 1"), ("feen", " / C/c")]
)


def rank_of(width):
    """A rank that ends with a king. Its gaps have one digit, or a kernel would not read it."""
    tens, rest = divmod(width - 1, 10)
    return "9p" * tens + str(rest or "") + "K"


def board_of(ranks, width, last_width):
    return "/".join([rank_of(width)] * (ranks - 1) + [rank_of(last_width)])


@each_shape
@each_dialect
def test_every_square_of_a_large_board_is_read(ranks, width, dialect, fields):
    text = board_of(ranks, width, width) + fields
    rank = [Pin("p").index if file % 10 == 9 else -1 for file in range(width - 1)]
    rank.append(Pin("K").index)
    boards = columns.boards([text, text], dialect, shape=(ranks, width))
    assert boards.tolist() == [[rank] * ranks] * 2


@each_shape
@each_dialect
@pytest.mark.parametrize("excess", [-1, 1, 2, 40, 256])
def test_a_last_rank_of_another_width_is_refused(ranks, width, dialect, fields, excess):
    """A count that stops at 255, or wraps round, can make such a board seem just full."""
    text = board_of(ranks, width, width + excess) + fields
    with refused("invalid_position"):
        columns.boards([text], dialect, shape=(ranks, width))

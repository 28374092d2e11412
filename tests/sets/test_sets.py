"""What all the set types share, against frozenset; and what the sets of tiles add."""

import copy
import itertools
import operator
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SET_TYPES, SETS_AND_MEMBERS, TYPES, Index, refused

from gamenote import Coord, CoordSet, LargeTile, LargeTileSet, NotationError, Tile, TileSet

each_set = pytest.mark.parametrize(("S", "V"), SETS_AND_MEMBERS)
ARITHMETIC = [operator.or_, operator.and_, operator.sub, operator.xor]
ORDERINGS = [operator.le, operator.lt, operator.ge, operator.gt]


def subsets(V):
    sparse = st.frozensets(st.sampled_from(V.all()))
    return sparse | sparse.map(frozenset(V.all()).difference)


@each_set
@given(data=st.data())
def test_one_set_agrees_with_frozenset(S, V, data):
    model = data.draw(subsets(V))
    s, members = S(model), sorted(model)
    assert (list(s), list(reversed(s))) == (members, members[::-1])
    assert (len(s), bool(s)) == (len(model), bool(model))
    assert [s[i] for i in range(-len(s), len(s))] == members * 2
    assert [v in s for v in V.all()] == [v in model for v in V.all()] == list(s.to_mask())
    assert set(S.full() - s if S is LargeTileSet else ~s) == set(V.all()) - model
    assert s.bits == sum(2**v.index for v in model)
    assert str(s) == (", " if S is CoordSet else " ").join(map(str, members))
    same = [S(str(s)), S.parse(str(s)), S.parse(str(s), strict=False), S(map(str, model)), S(s)]
    same += [
        S.from_bits(s.bits),
        eval(repr(s), {S.__name__: S}),
        pickle.loads(pickle.dumps(s)),
        copy.deepcopy(s),
    ]
    assert {s, *same} == {s}
    for i in len(s), -len(s) - 1, 2**64, -(2**64):
        with pytest.raises(IndexError):
            s[i]


@each_set
@given(data=st.data())
def test_two_sets_agree_with_frozenset(S, V, data):
    a, b = data.draw(subsets(V)), data.draw(subsets(V))
    for x, y in (a, b), (a & b, a), (a, a & b), (a, a), (a - b, b):
        for operation in ARITHMETIC:
            assert set(operation(S(x), S(y))) == operation(x, y)
        for compare in *ORDERINGS, operator.eq, operator.ne:
            assert compare(S(x), S(y)) is compare(x, y)
        assert S(x).isdisjoint(S(y)) is x.isdisjoint(y)


@each_set
def test_plus_and_minus_of_every_member(S, V):
    assert list(S.full()) == list(V.all())
    for value in V.all():
        assert list(S().plus(value).plus(value)) == [value]
        assert S.full().minus(value) == S.full() - S([value, value])
        with pytest.raises(KeyError):
            S().minus(value)


@each_set
def test_hashes_spread(S, V):
    pairs = [S(pair) for pair in itertools.combinations(V.all(), 2)]
    assert len({hash(s) % 2**20 for s in pairs}) > 0.98 * len(pairs)


@each_set
def test_foreign_operands_are_type_errors(S, V):
    s, member = S.full(), V.all()[0]
    for foreign in (
        frozenset(s),
        list(s),
        1,
        None,
        member,
        str(s),
        *(other() for other in SET_TYPES if other is not S),
    ):
        assert s != foreign != S()
        for operation in ARITHMETIC + ORDERINGS:
            for operands in (s, foreign), (foreign, s):
                with pytest.raises(TypeError):
                    operation(*operands)
        with pytest.raises(TypeError):
            s.isdisjoint(foreign)
    for foreign in str(member), 0, None, s, *(other.all()[0] for other in TYPES if other is not V):
        for function in s.__contains__, s.plus, s.minus:
            with pytest.raises(TypeError, match=V.__name__):
                function(foreign)
    for wrong in 1, None, member, [1], [None], b"1":
        with pytest.raises(TypeError):
            S(wrong)
    for wrong in slice(1), 0.0, True, "0":
        with pytest.raises(TypeError):
            s[wrong]


@each_set
def test_a_stray_bit_is_refused(S, V):
    assert S.from_bits(Index(2 ** len(V.all()) - 1)) == S.full()
    for bits in -1, -(2**64), -(2**200), *(2**n for n in range(len(V.all()), 200)):
        with refused("invalid_index"):
            S.from_bits(bits)
    for wrong in True, 1.0, "1":
        with pytest.raises(TypeError):
            S.from_bits(wrong)


@each_set
def test_an_iterable_that_raises_midway_keeps_its_error(S, V):
    with pytest.raises(IndexError):
        S(V.all()[i] for i in itertools.count())


@each_set
def test_random_choice_and_numpy(S, V):
    assert random.Random(1).choice(S.full()) is random.Random(1).choice(V.all())
    np = pytest.importorskip("numpy")
    assert np.array([S.full(), S.full()]).shape == (2,)
    assert np.frombuffer(S([V.all()[3]]).to_mask(), dtype=bool).nonzero()[0].tolist() == [3]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "[6|4], [5|5]",
            "[6|4][5|5]",
            " 4-6 ;5-5 ",
            "6-4,5-5,",
            "6 4, 5 5",
            "6,4 5,5",
            "6 4\n5 5",
        ),
        *("[6-4, 5-5]", "[(6, 4), (5, 5)]", "{6:4 5:5}", "🁟🁙", "'６－４　５－５", "6 - 4  5 - 5"),
        *("[(6.0, 4.0), (5.0, 5.0)]", "6.0 4.0, 5.0 5.0", "6.0-4 5-5.0"),
    ],
)
@pytest.mark.parametrize("S", [TileSet, LargeTileSet])
def test_hands_as_people_type_them(S, text):
    assert S.parse(text, strict=False) == S("6-4 5-5")
    with refused("invalid_tile", match="strict=False"):
        S(text)


@pytest.mark.parametrize(
    ("text", "letter"),
    [
        ("(2,9) (3,10)", None),
        ("2 9,3 10", None),
        ("[[2, 9], [3, 10]]", None),
        ("b9 C-10", "row"),
        ("I2;J 3", "col"),
    ],
)
def test_squares_as_people_type_them(text, letter):
    assert CoordSet.parse(text, strict=False, letter=letter) == CoordSet.parse(
        "C10, B9", letter="row"
    )


def test_blank_text_is_the_empty_set():
    assert (
        TileSet("")
        == TileSet.parse(" ", strict=False)
        == TileSet.parse("[]", strict=False)
        == TileSet()
    )
    assert (str(TileSet()), repr(TileSet()), repr(CoordSet("2 9"))) == (
        "",
        "TileSet()",
        "CoordSet('2 9')",
    )


def test_the_longest_spelling_fits():
    text = " ; ".join(f"( {c.row} , {c.col} )" for c in Coord.all()).replace(" ", " " * 99)
    assert CoordSet.parse(text, strict=False) == CoordSet.full()
    text = " ; ".join(f"( {tile.high}.0 , {tile.low}.0 )" for tile in LargeTile.all())
    assert LargeTileSet.parse(text, strict=False) == LargeTileSet.full()


@pytest.mark.parametrize(
    ("S", "text", "reason", "culprit"),
    [
        (TileSet, "6-4 5-5 4-6", "duplicate", "4-6"),
        (TileSet, "6-4 " * 2**18, "duplicate", "6-4"),
        (CoordSet, "2 9, 2 9", "duplicate", "2 9"),
        (TileSet, "6-4 7-1", "invalid_tile", "7-1"),
        (TileSet, "6-4 5", "ambiguous_number", "5"),
        (TileSet, "64 55", "ambiguous_number", "64"),
        (TileSet, "6 4 5 5", "ambiguous_number", "6 4"),
        (TileSet, "6.0 4.0 5.0 5.0", "ambiguous_number", "6.0 4.0"),
        (LargeTileSet, "12 9 1 10", "ambiguous_number", "12 9"),
        (LargeTileSet, "1-112-3", "invalid_tile", "1-112-3"),
        (TileSet, "6-4 5 5", "ambiguous_number", "5 5"),
        (CoordSet, "1, 2, 3, 4", "ambiguous_number", "1, 2"),
        (TileSet, "6-4 4-Jun", "spreadsheet_date", "4-Jun"),
        (TileSet, "6-4,,5-5", "invalid_tile", ",5-5"),
        (TileSet, "6-45-5", "invalid_tile", "6-45-5"),
        (CoordSet, "B9, C9", "ambiguous_label", "B9"),
        (CoordSet, "2 9, 0 9", "invalid_coord", "0 9"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_text_is_refused_at_its_fault(S, text, reason, culprit):
    with refused(reason, match=f"at '{culprit}'") as caught:
        S.parse(text, strict=False)
    assert caught.value.value == text
    with pytest.raises(NotationError):
        S(text)


@pytest.mark.parametrize(("S", "V", "top"), [(TileSet, Tile, 6), (LargeTileSet, LargeTile, 12)])
@given(data=st.data())
def test_what_a_hand_knows_of_itself(S, V, top, data):
    model, faces = data.draw(subsets(V)), data.draw(st.lists(st.integers(0, top)))
    hand = S(model)
    assert hand.pips == sum(sum(tile.faces) for tile in model)
    assert set(hand.doubles) == {tile for tile in model if tile.high == tile.low}
    assert hand.face_counts == tuple(
        sum(face in tile.faces for tile in model) for face in range(top + 1)
    )
    assert set(hand.matching(*faces)) == {tile for tile in model if set(tile.faces) & set(faces)}


def test_the_full_set_and_faces_that_it_lacks():
    assert (TileSet.full().pips, TileSet.full().face_counts) == (168, (7,) * 7)
    for face in -1, 7, 2**64:
        with refused("invalid_face"):
            TileSet.full().matching(0, face)

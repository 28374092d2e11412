"""What all the value types share."""

import copy
import itertools
import operator
import pickle
import pickletools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import EXACT, INVALID, TEXTS, name_of
from support import KINDS, TYPES, Index, Text, refused, run_python

from gamenote import Coord, LargeTile, NotationError, Pin, Tile, cgsn

each_type = pytest.mark.parametrize("kind", TYPES)
each_kind = pytest.mark.parametrize("kind", KINDS, ids=name_of)


@each_type
def test_all_values_come_in_the_specified_order(kind):
    assert isinstance(kind.all(), tuple)
    assert [str(value) for value in kind.all()] == TEXTS[name_of(kind)]
    assert [value.index for value in kind.all()] == list(range(len(kind.all())))


@each_type
def test_every_way_to_a_value_gives_the_same_object(kind):
    for value in kind.all():
        text = str(value)
        ways = [kind(text), kind(text=text), kind(Text(text)), kind.__new__(kind, text)]
        ways += [
            kind.parse(text),
            kind.parse(text=text, strict=False),
            eval(repr(value), {kind.__name__: kind}),
        ]
        ways += [kind.from_index(value.index), kind.from_index(Index(value.index))]
        ways += [copy.copy(value), copy.deepcopy(value)]
        ways += [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)]
        assert all(way is value for way in ways)


@each_type
def test_a_pickle_names_only_public_names(kind):
    value = kind.all()[-1]
    texts = [arg for _, arg, _ in pickletools.genops(pickle.dumps(value)) if isinstance(arg, str)]
    assert texts == ["gamenote", kind.__name__, str(value)]


def test_functions_pickle_by_name():
    for function in Pin.parse, Tile.from_id, cgsn.is_valid:
        assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("kind", TYPES)
def test_is_valid_agrees_with_the_oracle_on_every_short_text(kind):
    exact = EXACT[name_of(kind)]
    alphabets = {1: map(chr, range(0x300)), 2: map(chr, range(128)), 3: "+-^ 01679AZaz@[`{/:\0"}
    alphabets |= dict.fromkeys([0, 4, 5, 6], "103 -K^")
    for size, alphabet in alphabets.items():
        for text in map("".join, itertools.product(alphabet, repeat=size)):
            assert kind.is_valid(text) == (text in exact), text


@each_kind
def test_one_changed_character_is_read_only_if_that_is_another_token(kind):
    exact = EXACT[name_of(kind)]
    for token in exact:
        for i, character in itertools.product(range(len(token) + 1), map(chr, range(128))):
            for text in token[:i] + character + token[i + 1 :], token[:i] + character + token[i:]:
                assert kind.is_valid(text) == (text in exact), text


@each_kind
@given(text=st.text(st.characters(exclude_categories=())), strict=st.booleans())
def test_any_text_is_read_or_refused(kind, text, strict):
    try:
        outcome = str(kind.parse(text, strict=strict))
    except NotationError as error:
        outcome = error
    if isinstance(outcome, NotationError):
        assert outcome.value == text
        assert text not in EXACT[name_of(kind)]
    else:
        assert outcome in TEXTS[name_of(kind)]
        assert not strict or text in EXACT[name_of(kind)]


@each_kind
@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(
    "spoil",
    ["{}\0", "\0{}", "{}\ud800", "{}\u200b", "{0}{0}", "{}" + "x" * 2**20, "é" * 2**20 + "{}"],
    ids=["NUL after", "NUL before", "surrogate", "zero width", "twice", "long", "long and wide"],
)
def test_spoiled_text_is_refused_with_a_short_message(kind, strict, spoil):
    text = spoil.format(TEXTS[name_of(kind)][-1])
    assert not kind.is_valid(text)
    with refused(INVALID[name_of(kind)]) as caught:
        kind.parse(text, strict=strict)
    assert caught.value.value is text
    assert len(str(caught.value).encode()) < 400


@each_kind
@pytest.mark.parametrize("thing", [None, 1.0, True, b"K", ["K"], object(), Pin("K")])
def test_a_non_string_is_not_valid_and_does_not_parse(kind, thing):
    assert kind.is_valid(thing) is False
    with pytest.raises(TypeError, match="text must be a str"):
        kind.parse(thing)


INTEGER_CALLS = {
    "invalid_index": [kind.from_index for kind in TYPES],
    "invalid_face": [lambda n: Tile(n, 0), lambda n: Tile(6, n), lambda n: LargeTile.of(1, n)],
    "invalid_tile_id": [Tile.from_id],
    "missing_face": [Tile(1, 1).other],
    "invalid_coordinates": [lambda n: Coord(n, 1), lambda n: Coord(1, n)],
    "invalid_square_number": [Coord],
}


@pytest.mark.parametrize("reason", INTEGER_CALLS)
def test_integers_never_wrap_round(reason):
    for function in INTEGER_CALLS[reason]:
        assert function(Index(1)) == function(1)
        for number in -1, 312, 2**32 + 1, 2**63, 2**64 + 1, -(2**64) + 1, 10**5000:
            with refused(reason):
                function(number)


@pytest.mark.parametrize("thing", [True, 1.0, None, b"1", (1,)])
def test_an_integer_argument_takes_nothing_else(thing):
    for function in *itertools.chain(*INTEGER_CALLS.values()), Coord.get, Tile(1, 1).has_face:
        with pytest.raises(TypeError):
            function(thing)


@each_type
def test_comparisons_follow_the_index(kind):
    comparisons = operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt
    for (i, a), (j, b) in itertools.product(enumerate(kind.all()), repeat=2):
        assert all(compare(a, b) == compare(i, j) for compare in comparisons)


@each_type
def test_a_value_is_unlike_everything_else(kind):
    value = kind.from_index(1)
    for other in str(value), 1, *(k.from_index(1) for k in {*TYPES} - {kind}):
        assert value != other
        with pytest.raises(TypeError):
            value < other  # noqa: B015
    for convert in len, iter, int, operator.index:
        with pytest.raises(TypeError):
            convert(value)


@each_type
def test_hashes_are_distinct_and_the_same_in_every_process(kind):
    hashes = [hash(value) for value in kind.all()]
    assert len(set(hashes)) == len(hashes)
    code = f"import gamenote; print([hash(v) for v in gamenote.{kind.__name__}.all()])"
    assert run_python(code, "-R") == str(hashes)


@each_type
def test_values_are_immutable_and_types_final(kind):
    value = kind.all()[0]
    for name in "index", "anything":
        with pytest.raises(AttributeError):
            setattr(value, name, 1)
        with pytest.raises(TypeError):
            setattr(kind, name, 1)
    with pytest.raises(TypeError):
        type("Subclass", (kind,), {})
    with pytest.raises(TypeError):
        object.__new__(kind)


def test_repr_and_format():
    assert repr([Pin("+R"), Tile(6, 4), Coord(2, 9)]) == "[Pin('+R'), Tile(6, 4), Coord(2, 9)]"
    assert f"{Pin('+R'):>4}|{Tile(6, 4):<4}|{Coord(2, 9)}" == "  +R|6-4 |2 9"


def test_match():
    def describe(value):
        match value:
            case Tile(6, low):
                return low
            case Coord(row, 1):
                return row
            case Pin(type="K", side=side):
                return side
        return None

    values = Tile(6, 4), Tile(5, 4), Coord(3, 1), Coord(1, 3), Pin("k"), Pin("q")
    assert [describe(value) for value in values] == [4, None, 3, None, "second", None]
    assert Pin.__match_args__ == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pin(), "missing required argument 'text'"),
        (lambda: Pin("K", "Q"), "at most 1 positional argument"),
        (lambda: Pin("K", text="Q"), "multiple values for argument 'text'"),
        (lambda: Pin.parse("K", False), "at most 1 positional argument"),
        (lambda: Pin.parse("K", strict="no"), "strict must be True or False, not str"),
        (lambda: Pin.parse("K", letter="row"), "unexpected keyword argument 'letter'"),
        (lambda: Tile(25), "Tile.from_id"),
        (lambda: Coord(row=2), "missing required argument 'col'"),
        (lambda: Tile(high=6), "missing required argument 'low'"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_numpy_keeps_a_value_whole_and_its_scalars_are_taken():
    np = pytest.importorskip("numpy")
    assert np.array([Tile(6, 4), Tile(1, 0)]).shape == (2,)
    assert Tile(np.int64(6), np.uint8(4)) is Tile(np.str_("6-4"))
    assert Pin("K").with_terminal(np.True_) is Pin("K^")
    for thing in np.True_, np.float64(1):
        with pytest.raises(TypeError):
            Coord(thing)

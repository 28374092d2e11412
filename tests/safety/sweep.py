"""Finds every public callable, operator and attribute, and ways to call each, right and wrong."""

import gc
import inspect
import itertools
import random
import sys
from datetime import date
from functools import partial

from support import SAMPLES, TYPES, Index, Text

import gamenote
from gamenote import (
    Chain,
    ChessGame,
    CoordSet,
    Deals,
    Fleet,
    Layouts,
    NotationError,
    NotationWarning,
    Pin,
    Position,
    Tile,
    TileSet,
    cgsn,
)


class Broken:
    """Fails in whatever way it is used."""

    def __index__(self):
        raise ArithmeticError

    def __iter__(self):
        yield Tile(6, 4)
        raise ArithmeticError

    def __repr__(self):
        raise ArithmeticError


FEN = "4k3/8/8/8/8/8/8/4K3[PPq] w é"
CHESS_FEN = "7k/8/8/8/8/8/8/K7 w - -"
HAND = TileSet("6-4 5-5")
SQUARES = CoordSet("2 9, 10 10")
DEALS = Deals(HAND, [1, 1])
EMPTY_DEALS = Deals(HAND, [2], [HAND])
LAYOUTS = Layouts({"a": SQUARES}, {"1 1": "miss"})
INSTANCES = [
    *(sample for sample in SAMPLES if type(sample) not in (TileSet, CoordSet)),
    HAND,
    SQUARES,
    DEALS,
    EMPTY_DEALS,
    LAYOUTS,
    Fleet({"a": SQUARES}),
    Fleet({"K": 1}),
    Fleet([1, 1], size=(1, 2), touching=False),
    Layouts({}, {"1 1": "hit"}),
    NotationError("?"),
    NotationWarning("?"),
]
INSTANCES += [Position(FEN, "fen"), Position("K^ / C/c", "feen"), Position(CHESS_FEN, "fen")]
INSTANCES += [
    ChessGame(),
    ChessGame("Kb1 Kg7", start=CHESS_FEN),
    Chain("6-6@L* 6-1@R", spinner=True),
]
TEXTS = [str(sample) for sample in SAMPLES if type(sample) in TYPES]
TEXTS += ["K", "B9", "e1", "check", "mate", FEN, "4-Jun", "[6|4] é\ud800", ">4"]
TEXTS += [
    "first",
    "normal",
    "row",
    "id",
    "coerce",
    "lichess",
    "fen",
    "sfen",
    "chess",
    "feen",
    "KQ",
    "Cc",
    "e4",
    "6-4@L",
    "san",
    Text("6-4"),
]
NUMBERS = [0, 1, 4, 9, -1, 1000, 2**70, Index(1), 1.0, True, None]
COLLECTIONS = [(1, 1), (8, 8), ["K"], ["6-4", None, Tile(6, 4)], [SQUARES], [HAND, HAND], DEALS[0]]
COLLECTIONS += [[FEN, 25, b"?", date(2026, 6, 4), "é"], [FEN]]
COLLECTIONS += [
    {"e1": "Q~", 1: None},
    {"e1": ["K", None]},
    ({"P": 2}, {Pin("q"): 1}),
    ({"p": 1}, {}),
]
COLLECTIONS += [
    LAYOUTS[0],
    {"2 9": "hit"},
    {(2, 9): ("hit", "a"), (10, 10): SQUARES},
    [(6, 4)],
    *(sample.to_mask() for sample in SAMPLES if type(sample) not in TYPES),
    [[0] * 10] * 10,
    {"x": SQUARES},
]
POOL = [*INSTANCES, *TEXTS, *NUMBERS, *COLLECTIONS, *TYPES, TileSet, Position, Broken()]
POOL += [random.Random(0)]

# What a wrong call may raise. Above all it is never a SystemError.
EXPECTED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, NotationWarning)


def members(thing):
    """(name, function) for a public thing. A member of a class is tried on each instance."""
    if not isinstance(thing, type):
        yield from [("", thing)] * callable(thing)
        return
    yield "", thing
    yield ".__new__", partial(thing.__new__, thing)
    instances = [instance for instance in INSTANCES if isinstance(instance, thing)]
    assert instances, f"the sweep needs an instance of {thing}"
    for name, member in vars(thing).items():
        if inspect.isdatadescriptor(member):
            yield f".{name}", member.__get__
        elif name == "outcome":  # the sweep tries no more than two arguments at once
            for fleet in instances[:2]:  # the third has no layout
                yield ".outcome", partial(fleet.outcome, fleet.place(random.Random(0)))
                yield ".outcome", partial(fleet.outcome, square=(1, 1))
        elif callable(member) and name != "__new__" and "pydantic" not in name:  # those are Python
            yield from ((f".{name}", getattr(instance, name)) for instance in instances)


def public(*modules):
    found = {}
    for module in modules:
        for name in module.__all__:
            thing = getattr(module, name)
            if name in ("Picture", "picture"):
                continue  # they are plain Python, over each type's _repr_svg_
            if not name[0].isupper() or getattr(thing, "__module__", "") == "gamenote":
                for suffix, function in members(thing):
                    found.setdefault(name + suffix, []).append(function)
    return found


def attempt(call):
    """None if the call succeeds, or else the type and the text of its error."""
    try:
        call()
    except EXPECTED as error:
        text = "" if isinstance(error, KeyError) else str(error)  # that would be the key's repr
        return type(error), getattr(error, "reason", None), text[-30:]
    return None


def parameters(function):
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []


def distinct_calls(function, keywords=()):
    """Tries every pair of arguments, and every keyword on the calls that work. Returns one call for
    each outcome and kind of arguments, and whether any succeeded."""
    calls = {}
    working = []

    def try_call(*args, **kwargs):
        call = partial(function, *args, **kwargs)
        outcome = attempt(call)
        types = None if outcome else tuple(map(type, (*args, *kwargs.values())))
        key = outcome, len(args), tuple(kwargs), types
        if outcome is None and key not in calls and not kwargs:
            working.append(args)
        calls.setdefault(key, call)

    for count in range(3):
        for args in itertools.product(POOL, repeat=count):
            try_call(*args)
    names = parameters(function)
    for args in working[:3] + working[3:][-2:]:
        try_call(**dict(zip(names, args, strict=False)))
        for extra in POOL:
            try_call(*args, extra)
            for name in *names, *keywords, "unknown":
                try_call(*args, **{name: extra})
    return list(calls.values()), bool(working)


def watched():
    """Whatever a call could leak a reference to without using more memory."""
    things = [
        *POOL,
        *itertools.chain(*COLLECTIONS),
        *map(type, INSTANCES),
        False,
        NotImplemented,
        ...,
    ]
    values = [value for kind in TYPES for value in kind.all()]
    return [
        *things,
        *values,
        *map(str, values),
        *cgsn.statuses(),
        *range(-2, 30),
        (),
        gamenote._core,
    ]


def leaks(run, *, total=True):
    """What changes in the same direction on every run of `run`, once caches have filled."""
    things = watched()
    gauges = [partial(sys.getrefcount, thing) for thing in things]
    things += ["memory blocks", "all references"]
    gauges += [sys.getallocatedblocks, getattr(sys, "gettotalrefcount", int) if total else int]
    rounds = 5
    # Readings go into bytes, which hold no reference to any number.
    readings = memoryview(bytearray(8 * rounds * len(gauges))).cast("q")
    for i in range(rounds):
        run()
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        gc.collect()
        for j, gauge in enumerate(gauges):
            readings[j * rounds + i] = gauge()
    found = []
    for j, thing in enumerate(things):
        steps = [b - a for a, b in itertools.pairwise(readings[j * rounds + 1 : (j + 1) * rounds])]
        if min(steps) > 0 or max(steps) < 0:
            found.append((thing if type(thing) is not Broken else "Broken", steps))
    return found

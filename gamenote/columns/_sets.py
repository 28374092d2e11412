"""Columns of TileSets and CoordSets."""

from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from gamenote import CoordSet, TileSet, _core
from gamenote.columns import _engine, _sources
from gamenote.columns._engine import Problem
from gamenote.columns._results import as_array
from gamenote.columns._tokens import Options, reading

SetKind: TypeAlias = type[TileSet] | type[CoordSet]


def masks(data: Any, kind: SetKind, **options: Unpack[Options]) -> NDArray[np.bool_]:
    """A boolean array of shape (rows, 28 or 100), from sets or their texts: each one's to_mask().

    A missing row is all False. The options are errors, strict and letter, as for encode.
    """
    request = _engine.request(_sources.as_column(data), options.get("errors", "raise"))
    result = _engine.run(_core.masks, request, kind, reading(options))
    return as_array(result.outputs[0], bool).reshape(result.rows, result.about)


def problems(data: Any, kind: SetKind, **options: Unpack[Options]) -> list[Problem]:
    errors = options.get("errors", "raise")
    return _engine.list_problems(_core.masks, data, errors, kind, reading(options))

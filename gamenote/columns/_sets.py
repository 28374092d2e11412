"""Columns of sets, such as hands of dominoes."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from gamenote import _core
from gamenote._value_types import ValueSet
from gamenote.columns import _engine
from gamenote.columns._adapter import as_array
from gamenote.columns._engine import Problem
from gamenote.columns._libraries import open_column
from gamenote.columns._tokens import Options, reading


def masks(data: Any, kind: type[ValueSet], **options: Unpack[Options]) -> NDArray[np.bool_]:
    """A boolean array with each set's to_mask() as a row, from sets or their texts.

    `kind` is a type of set, such as TileSet, and the array has a column for each of its values.
    A missing row is all False. The options are errors, strict and letter, as for encode.
    """
    request = _engine.request(open_column(data), options.get("errors", "raise"))
    result = _engine.run(_core.masks, request, kind, reading(options))
    return as_array(result.outputs[0], bool).reshape(result.rows, result.about)


def problems(data: Any, kind: type[ValueSet], **options: Unpack[Options]) -> list[Problem]:
    return _engine.list_problems(_core.masks, data, kind, reading(options))

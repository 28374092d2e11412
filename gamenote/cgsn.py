"""CGSN, the Chess Game Status Notation: 14 plain strings for how a game stands or ended.

Each is a constant here, and Status is their type for annotations.

- Inferable: CHECK, STALE, CHECKMATE, STALEMATE, NOMOVE, BAREKING, MAREKING and INSUFFICIENT.
- Explicit only: RESIGNATION, ILLEGALMOVE, TIMELIMIT, MOVELIMIT, REPETITION and AGREEMENT.
"""

from typing import Final

from gamenote._chess import from_chess
from gamenote._core import (
    candidates,
    category,
    convert,
    describe,
    explicit_only_statuses,
    from_position,
    inferable_statuses,
    is_explicit_only,
    is_inferable,
    is_valid,
    parse,
    sources,
    statuses,
)
from gamenote._statuses import Status

__all__ = [
    "AGREEMENT",
    "BAREKING",
    "CHECK",
    "CHECKMATE",
    "ILLEGALMOVE",
    "INSUFFICIENT",
    "MAREKING",
    "MOVELIMIT",
    "NOMOVE",
    "REPETITION",
    "RESIGNATION",
    "STALE",
    "STALEMATE",
    "TIMELIMIT",
    "Status",
    "candidates",
    "category",
    "convert",
    "describe",
    "explicit_only_statuses",
    "from_chess",
    "from_position",
    "inferable_statuses",
    "is_explicit_only",
    "is_inferable",
    "is_valid",
    "parse",
    "sources",
    "statuses",
]

CHECK: Final = "check"
STALE: Final = "stale"
CHECKMATE: Final = "checkmate"
STALEMATE: Final = "stalemate"
NOMOVE: Final = "nomove"
BAREKING: Final = "bareking"
MAREKING: Final = "mareking"
INSUFFICIENT: Final = "insufficient"
RESIGNATION: Final = "resignation"
ILLEGALMOVE: Final = "illegalmove"
TIMELIMIT: Final = "timelimit"
MOVELIMIT: Final = "movelimit"
REPETITION: Final = "repetition"
AGREEMENT: Final = "agreement"

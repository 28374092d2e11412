"""The type of a status, apart from gamenote.cgsn so that what cgsn imports can name it."""

from typing import Literal

Status = Literal[
    "check",
    "stale",
    "checkmate",
    "stalemate",
    "nomove",
    "bareking",
    "mareking",
    "insufficient",
    "resignation",
    "illegalmove",
    "timelimit",
    "movelimit",
    "repetition",
    "agreement",
]

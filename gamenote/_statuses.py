"""The Status type. It is not in gamenote.cgsn, because modules that cgsn imports need it too."""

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

"""The small values of game notation: pieces, dominoes, squares and game statuses.

- One value: Pin, Tile, LargeTile, Coord, and the statuses in gamenote.cgsn.
- Dominoes: TileSet, LargeTileSet, Chain and Deals.
- Battleship: CoordSet, Fleet, Layouts, density, grid, ISLANDS and BATTLESHIP.
- Positions: Position reads, edits, flips and keys FEN, SFEN and FEEN.
- Chess: ChessGame plays one game, and CHESS_MOVES numbers the moves for a network.
- Pictures for a notebook or a chat: picture.
- Whole columns and files of games: gamenote.columns, which needs NumPy.
"""

try:
    from gamenote._core import (
        CHESS_MOVES,
        Chain,
        ChessGame,
        Coord,
        CoordSet,
        Deals,
        Fleet,
        LargeTile,
        LargeTileSet,
        Layouts,
        NotationError,
        NotationWarning,
        Pin,
        Position,
        Tile,
        TileSet,
        _load_chain,  # noqa: F401
        _load_chess_game,  # noqa: F401
        density,
    )
except ModuleNotFoundError as _error:
    if _error.name != "gamenote._core":
        raise
    raise ImportError(
        f"gamenote's C extension is not built in {__path__[0]}. If that is a source checkout, "
        "it hides the gamenote that you installed: start Python in another directory or as "
        "`python -P`, or build the extension in place with `pip install -e .`"
    ) from None

__version__ = "0.4.0"

__all__ = [
    "BATTLESHIP",
    "CHESS_MOVES",
    "ISLANDS",
    "Chain",
    "ChessGame",
    "Coord",
    "CoordSet",
    "Deals",
    "Fleet",
    "LargeTile",
    "LargeTileSet",
    "Layouts",
    "NotationError",
    "NotationWarning",
    "Picture",
    "Pin",
    "Position",
    "Tile",
    "TileSet",
    "cgsn",
    "density",
    "grid",
    "picture",
]

TYPE_CHECKING = False  # importing typing would cost many times more than all of gamenote

if TYPE_CHECKING:
    from gamenote import cgsn
    from gamenote._fleets import BATTLESHIP, ISLANDS
    from gamenote._grid import grid
    from gamenote._pictures import Picture, picture
else:
    # random.sample accepts only a registered Sequence. _collections_abc is the module behind
    # collections.abc. Every interpreter has already loaded it, while collections is slow to import.
    __import__("_collections_abc").Sequence.register(Deals)
    __import__("_collections_abc").Sequence.register(Layouts)
    __import__("_collections_abc").Mapping.register(Fleet)

    def __getattr__(name: str) -> object:
        """Load on first use the names that need other modules."""
        if name in ("BATTLESHIP", "ISLANDS"):
            from gamenote import _fleets

            return getattr(_fleets, name)
        if name == "grid":
            from gamenote._grid import grid

            return grid
        if name in ("Picture", "picture"):
            from gamenote import _pictures

            return getattr(_pictures, name)
        if name in ("cgsn", "columns"):
            __import__(f"gamenote.{name}")
            return globals()[name]
        raise AttributeError(f"module 'gamenote' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""The fleets of the Game of Islands and of Battleship. Each shape is at the top left."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from gamenote._core import CoordSet

Ship = TypeVar("Ship")


class _Fleet(Mapping[str, Ship]):
    """A read-only mapping from each ship's name to its shape, or to its orientations."""

    __module__ = "gamenote"
    __slots__ = ("_name", "_ships")

    def __init__(self, name: str, ships: dict[str, Ship]) -> None:
        self._name, self._ships = name, ships

    def __getitem__(self, name: str) -> Ship:
        return self._ships[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ships)

    def __len__(self) -> int:
        return len(self._ships)

    def __repr__(self) -> str:
        return repr(self._ships)

    def __reduce__(self) -> str:
        """Pickle as the name of the constant. A MappingProxyType could not be pickled at all."""
        return self._name


ISLANDS: Mapping[str, CoordSet] = _Fleet(
    "ISLANDS",
    {
        "atoll": CoordSet("1 1, 1 2, 2 2, 3 1, 3 2"),
        "dot": CoordSet("1 1"),
        "l_shape": CoordSet("1 1, 2 1, 3 1, 3 2"),
        "s_shape": CoordSet("1 2, 1 3, 2 1, 2 2"),
        "square": CoordSet("1 1, 1 2, 2 1, 2 2"),
    },
)

_LENGTHS = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
BATTLESHIP: Mapping[str, tuple[CoordSet, ...]] = _Fleet(
    "BATTLESHIP",
    {name: tuple(CoordSet.from_bits(2**size - 1).rotations()) for name, size in _LENGTHS.items()},
)

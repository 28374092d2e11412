from collections.abc import Iterator, Mapping

from gamenote._core import CoordSet

_SHAPES = {
    "atoll": CoordSet("1 1, 1 2, 2 2, 3 1, 3 2"),
    "dot": CoordSet("1 1"),
    "l_shape": CoordSet("1 1, 2 1, 3 1, 3 2"),
    "s_shape": CoordSet("1 2, 1 3, 2 1, 2 2"),
    "square": CoordSet("1 1, 1 2, 2 1, 2 2"),
}


class _Islands(Mapping[str, CoordSet]):
    """The five shapes of the Game of Islands, by name, each at the top left of the board."""

    __module__ = "gamenote"
    __slots__ = ()

    def __getitem__(self, name: str) -> CoordSet:
        return _SHAPES[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_SHAPES)

    def __len__(self) -> int:
        return len(_SHAPES)

    def __repr__(self) -> str:
        return repr(_SHAPES)

    def __reduce__(self) -> str:
        """Pickle by name, which a MappingProxyType cannot."""
        return "ISLANDS"


ISLANDS: Mapping[str, CoordSet] = _Islands()

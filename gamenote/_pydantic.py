"""Lets the types be pydantic fields. It is loaded only when pydantic asks for a schema."""

from typing import Any

from pydantic_core import PydanticSerializationUnexpectedValue
from pydantic_core import core_schema as schemas

from gamenote._core import Coord, CoordSet, Pin, Position, Tile, TileSet

TILE = "[0-6]-[0-6]"
COORD = "(10|[1-9]) (10|[1-9])"
TEXTS: dict[type, tuple[str, str]] = {  # a pattern and an example
    Pin: (r"[+-]?[A-Za-z]\^?", "+R"),
    Tile: (TILE, "6-4"),
    Coord: (COORD, "2 9"),
    TileSet: (f"({TILE}( {TILE})*)?", "5-0 6-4"),
    CoordSet: (f"({COORD}(, {COORD})*)?", "2 9, 3 9"),
}
DIALECTS = ["feen", "fen", "fairy", "sfen"]


def core_schema(kind: type, source: object, handler: object) -> schemas.CoreSchema:
    """In JSON a value is its text. Python input may be either, but in strict mode not the text."""

    def read(given: Any) -> Any:
        if isinstance(given, kind):
            return given
        try:
            if kind is Position:
                return _read_position(given)
            if isinstance(given, str) or (kind in (TileSet, CoordSet) and _is_collection(given)):
                return kind(given)
        except TypeError as error:  # pydantic reports only a ValueError as bad input
            raise ValueError(error) from None
        raise ValueError(f"expected a {kind.__name__} or its text, not {type(given).__name__}")

    def write(value: Any, info: schemas.SerializationInfo) -> Any:
        if not isinstance(value, kind):  # a union then tries its next member
            raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
        if not info.mode_is_json():
            return value
        if isinstance(value, Position):
            return {"text": str(value), "dialect": value.dialect}
        return str(value)

    lax = schemas.no_info_plain_validator_function(read)
    in_json = schemas.dict_schema() if kind is Position else schemas.str_schema()
    return schemas.json_or_python_schema(
        json_schema=schemas.chain_schema([in_json, lax]),
        python_schema=schemas.lax_or_strict_schema(lax, schemas.is_instance_schema(kind)),
        serialization=schemas.plain_serializer_function_ser_schema(write, info_arg=True),
    )


def json_schema(kind: type, schema: object, handler: object) -> dict[str, Any]:
    if kind is Position:
        properties = {
            "text": {"type": "string"},
            "dialect": {"type": "string", "enum": [*DIALECTS]},
        }
        return {
            "type": "object",
            "properties": properties,
            "required": [*properties],
            "additionalProperties": False,
        }
    pattern, example = TEXTS[kind]
    return {"type": "string", "pattern": f"^{pattern}$", "examples": [example]}


def _is_collection(given: object) -> bool:
    return isinstance(given, list | tuple | set | frozenset)


def _read_position(given: object) -> Position:
    if not isinstance(given, dict) or given.keys() != {"text", "dialect"}:
        raise ValueError("expected a Position, or a dict of its 'text' and 'dialect'")
    return Position(given["text"], given["dialect"])

"""Lets the types be pydantic fields. It is loaded only when pydantic asks for a schema."""

from functools import partial
from typing import Any

from pydantic_core import PydanticKnownError, PydanticSerializationUnexpectedValue, ValidationError
from pydantic_core import core_schema as schemas

from gamenote._core import ChessGame, Position
from gamenote._value_types import SET_TYPES, VALUE_TYPES

DIALECTS = ["feen", "fen", "fairy", "sfen"]
COLLECTIONS = list, tuple, set, frozenset


def core_schema(kind: type, source: object, handler: object) -> schemas.CoreSchema:
    """In JSON a value is its text. Python input may be either, but in strict mode not the text.

    A field's own serializer replaces ours on the outer schema. Ours is on an inner schema too, so
    that the field's can wrap it.
    """
    write = schemas.plain_serializer_function_ser_schema(partial(_write, kind), info_arg=True)
    if kind in SET_TYPES:
        return _set_schema(kind, write)
    read = schemas.no_info_plain_validator_function(partial(_read, kind))
    instance = schemas.is_instance_schema(kind)
    written = schemas.dict_schema() if kind is Position else schemas.str_schema()
    # A before-validator may already have made the object. pydantic 2.9 has no instances in JSON.
    made = schemas.no_info_plain_validator_function(partial(_require_instance, kind))
    either = schemas.union_schema(
        [written, made],
        mode="left_to_right",
        custom_error_type="dict_type" if kind is Position else "string_type",
    )
    from_json = schemas.chain_schema([either, read])
    return schemas.lax_or_strict_schema(
        lax_schema=schemas.json_or_python_schema(from_json, read, metadata=_described(kind)),
        strict_schema=schemas.json_or_python_schema(from_json, instance, serialization=write),
        serialization=write,
    )


def _set_schema(kind: type, write: schemas.SerSchema) -> schemas.CoreSchema:
    """pydantic describes a field's max_length as a number of characters, unless it finds a list.

    So a set's schema wraps a list of texts, which `_read_set` uses to apply the field's settings.
    """
    texts = schemas.list_schema(
        schemas.str_schema(), serialization=write, metadata=_described(kind)
    )
    read = partial(_read_set, kind)
    return schemas.with_info_wrap_validator_function(read, texts, serialization=write)


def _described(kind: type) -> dict[str, Any]:
    """Describes an inner schema, which is all that pydantic looks at under SkipValidation."""
    return {"pydantic_js_functions": [lambda schema, handler: _describe(kind)]}


def json_schema(kind: type, schema: Any, handler: Any) -> dict[str, Any]:
    serializer = schema.get("serialization", {})
    is_ours = getattr(serializer.get("function"), "func", None) is _write
    if handler.mode == "serialization" and serializer and not is_ours:
        # Without a return type, a field's own serializer could write anything.
        return dict(handler(schema)) if "return_schema" in serializer else {}
    return _describe(kind)


def _describe(kind: type) -> dict[str, Any]:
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
    if kind is ChessGame:
        return {"type": "string", "examples": ["1. e4 e5 2. Nf3"]}
    (value,) = (each for each in VALUE_TYPES if kind in (each.type, each.set_type))
    pattern, example = value.pattern, value.example
    if kind is value.set_type:
        pattern = f"({pattern}({value.separator}{pattern})*)?"
        example = str(value.set_type([value.type.from_index(0), example]))
    return {"type": "string", "pattern": f"^{pattern}$", "examples": [example]}


def _read(kind: type, given: object) -> Any:
    if isinstance(given, kind):
        return given
    has_members = kind in SET_TYPES and isinstance(given, COLLECTIONS)
    try:
        if kind is Position:
            return _read_position(given)
        if isinstance(given, str) or has_members:
            return kind(given)
    except TypeError as error:  # pydantic reports only a ValueError as bad input
        raise ValueError(error) from None
    raise ValueError(f"expected a {kind.__name__} or its text, not {type(given).__name__}")


def _require_instance(kind: type, given: object) -> object:
    if not isinstance(given, kind):
        raise PydanticKnownError("is_instance_of", {"class": kind.__name__})
    return given


class _JsonText(str):
    """In a union, pydantic ranks this as it does a string of JSON, and a plain str above that."""


def _read_set(
    kind: type,
    given: object,
    validate_texts: schemas.ValidatorFunctionWrapHandler,
    info: schemas.ValidationInfo,
) -> Any:
    if isinstance(given, kind):
        return given
    if info.mode != "python" and isinstance(given, str):
        return _read(kind, *validate_texts([_JsonText(given)]))
    try:
        validate_texts(())  # This fails only if the field is strict, since it is no list.
        is_strict = False
    except ValidationError:
        is_strict = True
    if info.mode != "python" and (is_strict or not isinstance(given, COLLECTIONS)):
        raise PydanticKnownError("string_type")
    return _require_instance(kind, given) if is_strict else _read(kind, given)


def _read_position(given: object) -> Position:
    if not isinstance(given, dict) or given.keys() != {"text", "dialect"}:
        raise ValueError("expected a Position, or a dict of its 'text' and 'dialect'")
    return Position(given["text"], given["dialect"])


def _write(kind: type, value: object, info: schemas.SerializationInfo) -> Any:
    if not isinstance(value, kind):  # a union then tries its next member
        raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
    if not info.mode_is_json():
        return value
    if isinstance(value, Position):
        return {"text": str(value), "dialect": value.dialect}
    return str(value)

"""Lets the types be pydantic fields. It is loaded only when pydantic asks for a schema."""

from functools import partial
from typing import Any

from pydantic_core import PydanticKnownError, PydanticSerializationUnexpectedValue, ValidationError
from pydantic_core import core_schema as schemas

from gamenote._core import Position
from gamenote._value_types import SET_TYPES, VALUE_TYPES

DIALECTS = ["feen", "fen", "fairy", "sfen"]


def core_schema(kind: type, source: object, handler: object) -> schemas.CoreSchema:
    """In JSON a value is its text. Python input may be either, but in strict mode not the text.

    The serializer is on an inner schema. A field's own serializer goes on the outer one, so it can
    wrap ours, and `json_schema` can tell that it is there.
    """
    write = schemas.plain_serializer_function_ser_schema(partial(_write, kind), info_arg=True)
    if kind in SET_TYPES:
        # pydantic describes a field's max_length as a number of characters, unless it finds a list.
        members = schemas.list_schema(serialization=write)
        return schemas.with_info_wrap_validator_function(partial(_read_set, kind), members)
    lax = schemas.no_info_plain_validator_function(partial(_read, kind))
    strict = schemas.json_or_python_schema(
        json_schema=lax, python_schema=schemas.is_instance_schema(kind), serialization=write
    )
    return schemas.lax_or_strict_schema(lax, strict)


def json_schema(kind: type, schema: Any, handler: Any) -> dict[str, Any]:
    if handler.mode == "serialization" and "serialization" in schema:
        # The field has its own serializer. Without a return type, that could write anything.
        return dict(handler(schema)) if "return_schema" in schema["serialization"] else {}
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
    (value,) = (each for each in VALUE_TYPES if kind in (each.type, each.set_type))
    pattern, example = value.pattern, value.example
    if kind is value.set_type:
        pattern = f"({pattern}({value.separator}{pattern})*)?"
        example = str(value.set_type([value.type.from_index(0), example]))
    return {"type": "string", "pattern": f"^{pattern}$", "examples": [example]}


def _read(kind: type, given: object) -> Any:
    if isinstance(given, kind):
        return given
    has_members = kind in SET_TYPES and isinstance(given, list | tuple | set | frozenset)
    try:
        if kind is Position:
            return _read_position(given)
        if isinstance(given, str) or has_members:
            return kind(given)
    except TypeError as error:  # pydantic reports only a ValueError as bad input
        raise ValueError(error) from None
    raise ValueError(f"expected a {kind.__name__} or its text, not {type(given).__name__}")


def _read_set(
    kind: type,
    given: object,
    validate_list: schemas.ValidatorFunctionWrapHandler,
    info: schemas.ValidationInfo,
) -> Any:
    if not isinstance(given, kind) and not (info.mode == "json" and isinstance(given, str)):
        try:
            # The list is as strict as the field, and a strict list takes no tuple.
            validate_list(())
        except ValidationError:
            raise PydanticKnownError("is_instance_of", {"class": kind.__name__}) from None
    return _read(kind, given)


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

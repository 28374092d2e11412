"""Lets the types be pydantic fields. It is loaded only when pydantic asks for a schema."""

from copy import deepcopy
from functools import partial
from typing import Any

from pydantic_core import PydanticKnownError, PydanticSerializationUnexpectedValue, ValidationError
from pydantic_core import core_schema as schemas

from gamenote._core import Chain, ChessGame, Position
from gamenote._value_types import SET_TYPES, VALUE_TYPES

DIALECTS = ["feen", "fen", "fairy", "sfen"]
# The types that are written as their text and one attribute: its name and its JSON schema.
WITH_OPTION: dict[type, tuple[str, dict[str, Any]]] = {
    Position: ("dialect", {"type": "string", "enum": DIALECTS}),
    Chain: ("spinner", {"type": "boolean"}),
}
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
    return schemas.lax_or_strict_schema(
        lax_schema=read,
        strict_schema=schemas.json_or_python_schema(read, instance, serialization=write),
        serialization=write,
    )


def _set_schema(kind: type, write: schemas.SerSchema) -> schemas.CoreSchema:
    """pydantic describes a field's max_length as a number of characters, unless it finds a list.

    So a set's schema wraps a list of texts, which `_read_set` uses to apply the field's settings.
    """
    texts = schemas.list_schema(schemas.str_schema(), serialization=write)
    read = partial(_read_set, kind)
    return schemas.with_info_wrap_validator_function(read, texts, serialization=write)


def json_schema(kind: type, schema: Any, handler: Any) -> dict[str, Any]:
    serializer = schema.get("serialization", {})
    is_ours = getattr(serializer.get("function"), "func", None) is _write
    if handler.mode == "serialization" and serializer and not is_ours:
        # Without a return type, a field's own serializer could write anything.
        return dict(handler(schema)) if "return_schema" in serializer else {}
    return _describe(kind)


def _describe(kind: type) -> dict[str, Any]:
    if kind in WITH_OPTION:
        option, schema = WITH_OPTION[kind]
        properties = {"text": {"type": "string"}, option: deepcopy(schema)}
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
        if kind in WITH_OPTION:
            return _read_with_option(kind, given)
        if isinstance(given, str) or has_members:
            return kind(given)
    except TypeError as error:  # pydantic reports only a ValueError as bad input
        raise ValueError(error) from None
    raise ValueError(f"expected a {kind.__name__} or its text, not {type(given).__name__}")


def _read_set(
    kind: type,
    given: object,
    validate_texts: schemas.ValidatorFunctionWrapHandler,
    info: schemas.ValidationInfo,
) -> Any:
    if isinstance(given, kind):
        return given
    if info.mode == "python":
        try:
            validate_texts(())  # This fails only if the field is strict, since it is no list.
        except ValidationError:
            raise PydanticKnownError("is_instance_of", {"class": kind.__name__}) from None
    return _read(kind, given)


def _read_with_option(kind: type, given: object) -> Any:
    option, _ = WITH_OPTION[kind]
    if not isinstance(given, dict) or given.keys() != {"text", option}:
        raise ValueError(f"expected a {kind.__name__}, or a dict of its 'text' and '{option}'")
    return kind(**given)


def _write(kind: type, value: object, info: schemas.SerializationInfo) -> Any:
    if not isinstance(value, kind):  # a union then tries its next member
        raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
    if not info.mode_is_json():
        return value
    if kind in WITH_OPTION:
        option, _ = WITH_OPTION[kind]
        return {"text": str(value), option: getattr(value, option)}
    return str(value)

"""The types as pydantic fields, and in a FastAPI app."""

import itertools
import json
import re
from typing import Annotated

import pytest
from support import SAMPLES, SET_TYPES, TYPES

from gamenote import Coord, LargeTile, LargeTileSet, Position, Tile, TileSet, cgsn

pydantic = pytest.importorskip("pydantic")

POSITION = Position("4k3/8/8/8/8/8/8/4K3 w - - 0 1", "fen")
each_value = pytest.mark.parametrize("value", [*SAMPLES, TileSet(), POSITION], ids=repr)


def as_json(value):
    return {"text": str(value), "dialect": "fen"} if value is POSITION else str(value)


@each_value
def test_a_field_round_trips(value):
    model = pydantic.create_model("State", it=(type(value), value), more=(list[type(value)], ...))
    state = model(it=as_json(value), more=[value])
    assert state.model_dump() == {"it": value, "more": [value]}
    assert json.loads(state.model_dump_json()) == {"it": as_json(value), "more": [as_json(value)]}
    for strict in True, False:
        assert model.model_validate_json(state.model_dump_json(), strict=strict) == state
        assert model.model_validate(state.model_dump(), strict=strict) == state
    with pytest.raises(pydantic.ValidationError, match="instance of"):
        model.model_validate({"more": [as_json(value)]}, strict=True)
    for mode in "validation", "serialization":
        schema = model.model_json_schema(mode=mode)["properties"]["it"]
        assert schema["default"] == as_json(value)
        if value is POSITION:
            assert (schema["type"], schema["required"]) == ("object", ["text", "dialect"])
        else:
            assert re.search(schema["pattern"], str(value))
            assert str(type(value)(schema["examples"][0])) == schema["examples"][0]


@pytest.mark.parametrize("kind", TYPES)
def test_a_schemas_pattern_takes_what_the_type_takes(kind):
    pattern = re.compile(pydantic.TypeAdapter(kind).json_schema()["pattern"])
    near = map("".join, itertools.product(["", *"+-^ Kz0167", "01", "10", "12", "13"], repeat=3))
    for text in [*map(str, kind.all()), *near]:
        assert bool(pattern.search(text)) == kind.is_valid(text)


@pytest.mark.parametrize(
    ("kind", "bad", "message"),
    [
        (Tile, "4-Jun", "spreadsheet"),
        (Tile, 7, "expected a Tile or its text, not int"),
        (Coord, 19, "expected a Coord"),
        (TileSet, "6-4 4-6", "second time"),
        (TileSet, [1], "a member must be"),
        (Position, "8/8 w", "'text' and 'dialect'"),
        (Position, {"text": "8/8 w", "dialect": "fen"}, "invalid fen|invalid position"),
        (Position, {"text": 1, "dialect": "fen"}, "must be"),
    ],
)
def test_a_validation_error_carries_our_message(kind, bad, message):
    adapter = pydantic.TypeAdapter(kind)
    with pytest.raises(pydantic.ValidationError, match=f"(?i){message}") as caught:
        adapter.validate_python(bad)
    assert len(json.loads(caught.value.json())) == 1
    with pytest.raises(pydantic.ValidationError):
        adapter.validate_json(json.dumps(bad))


def test_keys_and_unions():
    shots = pydantic.TypeAdapter(dict[Coord, cgsn.Status])
    assert shots.validate_json(shots.dump_json({Coord(2, 9): "check"})) == {Coord(2, 9): "check"}
    anything = pydantic.TypeAdapter(list[Tile | TileSet | Coord | Position | int | None])
    values = [Tile(6, 4), TileSet("5-0 6-4"), Coord(2, 9), POSITION, 7, None]
    assert anything.validate_json(anything.dump_json(values)) == values
    assert anything.dump_python(anything.validate_python(values)) == values
    assert pydantic.TypeAdapter(Tile | str).validate_python("6-4") == "6-4"
    assert pydantic.TypeAdapter(TileSet).validate_python([(4, 6), "5-0"]) == values[1]


def model_of(annotation, **extras):
    return type("Model", (pydantic.BaseModel,), {"__annotations__": {"it": annotation}, **extras})


@each_value
@pytest.mark.parametrize("way", ["Field", "Strict", "config", "optional"])
def test_a_strict_field_takes_the_object_from_python_and_the_text_from_json(value, way):
    kind = type(value)
    model = {
        "Field": lambda: model_of(kind, it=pydantic.Field(strict=True)),
        "Strict": lambda: model_of(Annotated[kind, pydantic.Strict()]),
        "config": lambda: model_of(kind, model_config={"strict": True}),
        "optional": lambda: model_of(Annotated[kind, pydantic.Strict()] | None),
    }[way]()
    assert model(it=value).it is value
    assert model.model_validate_json(model(it=value).model_dump_json()).it == value
    with pytest.raises(pydantic.ValidationError, match=f"instance of {kind.__name__}") as caught:
        model(it=as_json(value))
    assert caught.value.errors()[0]["type"] == "is_instance_of"


@each_value
@pytest.mark.parametrize("strict", [False, True])
def test_a_before_validator_may_return_the_object(value, strict):
    before = pydantic.BeforeValidator(lambda given: value)
    adapter = pydantic.TypeAdapter(Annotated[type(value), before])
    assert adapter.validate_python(7, strict=strict) is value
    assert adapter.validate_json("7", strict=strict) is value


def test_a_before_validator_may_return_members():
    hand = pydantic.TypeAdapter(
        Annotated[TileSet, pydantic.BeforeValidator(lambda text: text.split())]
    )
    assert (
        hand.validate_json('" 6-4  5-0"') == hand.validate_python(" 6-4  5-0") == TileSet("5-0 6-4")
    )


@each_value
def test_a_fields_own_serializer_decides_the_serialization_schema(value):
    def length(self, it) -> int:
        return len(str(it))

    def wrapped(self, it, write) -> list[type(as_json(value))]:
        return [write(it)]

    def untyped(self, it):
        return 7

    for function, mode, written, described in [
        (length, "plain", len(str(value)), "integer"),
        (wrapped, "wrap", [as_json(value)], "array"),
        (untyped, "plain", 7, None),
    ]:
        model = model_of(type(value), write=pydantic.field_serializer("it", mode=mode)(function))
        assert json.loads(model(it=value).model_dump_json()) == {"it": written}
        schema = model.model_json_schema(mode="serialization")["properties"]["it"]
        assert (schema.get("type"), schema.get("pattern")) == (described, None)
        assert model.model_json_schema() == model_of(type(value)).model_json_schema()


@pytest.mark.parametrize("kind", SET_TYPES)
@pytest.mark.parametrize("strict", [False, True])
def test_the_length_of_a_set_is_its_members_in_the_schema_too(kind, strict):
    model = model_of(kind, it=pydantic.Field(min_length=1, max_length=3, strict=strict))
    members = list(kind.full())
    three = model(it=kind(members[:3]))
    assert model.model_validate_json(three.model_dump_json()) == three
    for count, fault in (0, "too_short"), (4, "too_long"):
        with pytest.raises(pydantic.ValidationError, match=fault):
            model.model_validate_json(json.dumps({"it": str(kind(members[:count]))}))
    for mode in "validation", "serialization":
        schema = model.model_json_schema(mode=mode)["properties"]["it"]
        assert not {"minLength", "maxLength"} & schema.keys()
        assert (schema["minItems"], schema["maxItems"]) == (1, 3)
        assert re.search(schema["pattern"], str(three.it))


@each_value
def test_a_plain_validator_leaves_writing_as_it_is(value):
    adapter = pydantic.TypeAdapter(Annotated[type(value), pydantic.PlainValidator(lambda it: it)])
    assert json.loads(adapter.dump_json(value, warnings="error")) == as_json(value)


class Turn(pydantic.BaseModel):
    hand: LargeTileSet = pydantic.Field(max_length=3)
    position: Position | None = None


@pytest.fixture
def client():
    fastapi = pytest.importorskip("fastapi")
    app = fastapi.FastAPI()

    @app.post("/play/{tile}")
    def play(tile: LargeTile, turn: Turn) -> Turn:
        return Turn(hand=turn.hand.minus(tile), position=turn.position)

    for kind in map(type, SAMPLES):

        def echo(value: kind, other: kind) -> list[kind]:
            return [value, other]

        app.get(f"/{kind.__name__}/{{value}}")(echo)

    with pytest.importorskip("fastapi.testclient").TestClient(app) as client:
        yield client


def test_fastapi_reads_a_body_and_a_path_and_writes_a_response(client):
    body = {"hand": "12-9 0-5 10-10", "position": as_json(POSITION)}
    assert client.post("/play/9-12", json=body).json() == body | {"hand": "5-0 10-10"}
    for value in SAMPLES:
        answer = client.get(f"/{type(value).__name__}/{value}", params={"other": str(value)})
        assert answer.json() == [str(value)] * 2


def test_fastapi_reports_where_a_request_is_wrong(client):
    answer = client.post("/play/13-1", json={"hand": "0-0 1-1 2-2 3-3"})
    in_path, in_body = answer.json()["detail"]
    assert answer.status_code == 422
    assert (in_path["loc"], in_body["loc"]) == (["path", "tile"], ["body", "hand"])
    assert "expected two faces 0-12" in in_path["msg"]
    assert in_body["type"] == "too_long"


def test_the_openapi_document(client):
    document = client.get("/openapi.json").json()
    for value in SAMPLES:
        route = document["paths"][f"/{type(value).__name__}/{{value}}"]["get"]
        response = route["responses"]["200"]["content"]["application/json"]["schema"]
        for schema in *(each["schema"] for each in route["parameters"]), response["items"]:
            assert schema["type"] == "string"
            assert re.search(schema["pattern"], str(value))
    turns = [each for name, each in document["components"]["schemas"].items() if "Turn" in name]
    assert turns
    for turn in turns:
        assert "maxLength" not in turn["properties"]["hand"]
        assert turn["properties"]["position"]["anyOf"][0]["required"] == ["text", "dialect"]

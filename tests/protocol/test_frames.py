"""The wire's published forms: the schema, the golden frames, and the splitting of long messages."""

import json

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st
from servers import DOCS, REPLIES, REQUESTS, SCHEMA

from reachsim.protocol.frames import decode, framed, joined, pack, payloads
from reachsim.protocol.requests import parse_request
from reachsim.protocol.schema import json_schema


def test_the_published_schema_is_current():
    assert json_schema() == SCHEMA, "python -m reachsim.protocol.schema > docs/protocol.schema.json"


def test_the_manual_names_every_type_and_key_of_the_schema():
    manual = (DOCS / "protocol.md").read_text()
    shapes = [shape.get("properties", {}) for shape in SCHEMA["$defs"].values()]
    names = {name for shape in shapes for name in [*shape, shape.get("type", {}).get("const", "type")]}
    assert [name for name in names if name not in manual] == []


def test_golden_frames_encode_decode_and_fit_the_schema():
    golden = json.loads((DOCS / "protocol.frames.json").read_bytes())
    assert {entry["message"]["type"] for entry in golden} >= {
        "hello",
        "welcome",
        "snapshot",
        "input",
        "refused",
        "error",
    }
    for entry in golden:
        message, frame = entry["message"], bytes.fromhex(entry["frame"])
        assert framed(pack(message)) == frame and decode(frame[4:]) == message
        (REQUESTS if entry["from"] == "client" else REPLIES).validate(message)
        assert entry["from"] == "server" or parse_request(message).type == message["type"]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3000), st.text(max_size=30)), min_size=1, max_size=3), st.booleans())
def test_a_long_message_goes_in_frames_that_fit_and_joins_up_again(lists, as_json):
    message = {"type": "x", "you": {"walking_to": [1, 2]}}
    message |= {
        f"list{n}": [{"n": item, "text": text * 3} for item in range(size)] for n, (size, text) in enumerate(lists)
    }
    frames = payloads(pack(message), as_json=as_json)
    parts = list(map(json.loads if as_json else msgpack.unpackb, frames))
    assert all(len(framed(frame)) <= 65_000 for frame in frames)
    assert [part.get("more", False) for part in parts] == [True] * (len(parts) - 1) + [False]
    assert joined(parts) == message

"""The JSON Schema of the messages. `python -m reachsim.protocol.schema` prints it."""

import json
from functools import reduce
from operator import or_
from typing import Any

from pydantic import TypeAdapter

from .limits import PROTOCOL
from .replies import Reply
from .requests import RELEASED_REQUESTS, Request


def json_schema() -> dict[str, Any]:
    requests: list[Any] = [Request, *RELEASED_REQUESTS]
    sides: list[Any] = [
        ("Request", "validation", TypeAdapter(reduce(or_, requests))),
        ("Reply", "validation", TypeAdapter(Reply)),
    ]
    unions, shared = TypeAdapter.json_schemas(sides)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"reachsim protocol {PROTOCOL}",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in unions],
        "$defs": {name: union for (name, _), union in unions.items()} | shared["$defs"],
    }


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))

"""The JSON Schema of `pack.yaml`, for editors. It is looser than `check`, since a pack may inherit anything."""

import json
from collections.abc import Iterable
from typing import Any

from ...state.features.feature import Feature
from .pack import pack_model

_TYPED_BARE = ["string", "number", "boolean"]  # an editor reads `7` and `true` as such, even where they are names


def pack_schema(features: Iterable[Feature]) -> str:
    schema = _loosened(pack_model(sorted(features, key=lambda feature: feature.name)).model_json_schema())
    properties = schema["properties"]
    properties["extends"] = {
        "type": "string",
        "description": "`core`, `base`, `town`, `default`, or the path of a pack.",
    }
    for section, kind in ("locations", "Location"), ("annexes", "Annex"):
        properties[section]["additionalProperties"] = {"anyOf": [{"type": "string"}, {"$ref": f"#/$defs/{kind}"}]}
        schema["$defs"][kind]["properties"]["file"] = {"type": "string", "description": "It holds the drawing."}
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema"} | schema, indent=1) + "\n"


def _loosened(node: Any) -> Any:
    if isinstance(node, list):
        return [_loosened(item) for item in node]
    if not isinstance(node, dict):
        return node
    loose = {key: _loosened(value) for key, value in node.items() if key not in ("required", "title", "propertyNames")}
    if isinstance(kind := loose.get("type"), str):
        loose["type"] = [*(_TYPED_BARE if kind == "string" else [kind]), "null"]  # null removes what is inherited
    return loose

"""Writes the C# client's message classes from the protocol's schema. `make docs` runs it."""

from pathlib import Path

from reachsim.protocol.schema import json_schema

FILE = Path(__file__).parents[1] / "examples/csharp/Reachsim/Messages.cs"
PLAIN = {"integer": "long", "number": "double", "boolean": "bool", "string": "string"}
HEAD = """// Generated from the protocol's schema by `make docs`. docs/protocol.md says what each key means.
using System;
using System.Collections.Generic;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Reachsim.Protocol
{"""


def type_of(shape):
    if "$ref" in shape:
        return shape["$ref"].rpartition("/")[2]
    if "anyOf" in shape:
        kinds = {type_of(one) for one in shape["anyOf"] if one.get("type") != "null"}
        return kinds.pop() if len(kinds) == 1 else "object"
    if shape.get("type") == "array":
        return f"List<{type_of(shape['items'])}>"
    if shape.get("type") == "object":
        values = shape["additionalProperties"]
        return f"Dictionary<string, {'object' if values is True else type_of(values)}>"
    return PLAIN[shape["type"]]


def class_of(name, shape, base):
    lines = [f"    public sealed class {name}{f' : {base}' if base else ''}", "    {"]
    for key, member in shape["properties"].items():
        if key == "type":
            lines.append(f'        [JsonPropertyName("type")] public override string Type => "{member["const"]}";')
        elif not (key == "seq" and base == "Request"):
            kind, title = type_of(member), key.title().replace("_", "")
            kind = kind if base == "Request" else kind.replace("object", "JsonElement")
            is_certain = key in shape.get("required", ()) and "anyOf" not in member
            is_value = kind in ("long", "double", "bool", "JsonElement")
            tail = " = default!;" if is_certain and not is_value else ""
            member = f"{kind}{'' if is_certain else '?'} {'Id' if title == name else title} {{ get; set; }}{tail}"
            lines.append(f'        [JsonPropertyName("{key}")] public {member}')
    return "\n".join([*lines, "    }"])


def messages():
    shapes = json_schema()["$defs"]
    bases = {type_of(one): side for side in ("Request", "Reply") for one in shapes.pop(side)["anyOf"]}
    replies = [name for name, side in bases.items() if side == "Reply"]
    table = [f'            ["{shapes[name]["properties"]["type"]["const"]}"] = typeof({name}),' for name in replies]
    opening = "        internal static readonly Dictionary<string, Type> Classes = new()"
    known = "\n".join(
        ["    public abstract partial class Reply", "    {", opening, "        {", *table, "        };", "    }"]
    )
    return (
        HEAD
        + "\n"
        + "\n\n".join([known, *(class_of(name, shape, bases.get(name)) for name, shape in shapes.items())])
        + "\n}\n"
    )


if __name__ == "__main__":
    FILE.write_text(messages())

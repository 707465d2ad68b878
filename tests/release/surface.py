"""What programs and packs are written against, as lines of `owner: fact` that a later release must still have.

A line of `owner: requires NAME` works the other way round: an owner that was released may not gain one.
"""

import dis
import inspect
import json
import re
from enum import Enum, IntEnum
from itertools import pairwise
from typing import get_args, get_type_hints

import typer
from release.packs import CHECKOUT

from reachsim import api, client
from reachsim.api.packs import shipped_features
from reachsim.cli.main import app
from reachsim.state.rules.rulebook import Rulebook
from reachsim.state.tables.live import Tables


def broken(then, now):
    owners = {line.split(": ")[0] for line in then}
    gone = [f"gone: {line}" for line in sorted({*then} - {*now}) if ": requires " not in line]
    new = [line for line in sorted({*now} - {*then}) if ": requires " in line and line.split(": ")[0] in owners]
    return gone + [f"new: {line}" for line in new]


def library():
    for module in api, client:
        for name in module.__all__:
            yield from _thing(f"{module.__name__}.{name}", getattr(module, name))


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("reachsim.")


def _thing(path, thing):
    yield f"{path}: exists"
    if inspect.isfunction(thing):
        yield from _call(path, thing)
    elif inspect.isclass(thing) and issubclass(thing, Enum):
        for name, member in thing.__members__.items():
            yield f"{path}: has {name}" + f" = {member.value}" * issubclass(thing, IntEnum)
    elif inspect.isclass(thing) and _is_ours(thing):
        yield from _members(path, thing)
        # The engine makes the other tuples, and hands them to rules.
        is_made_by_users = not issubclass(thing, tuple | dict) or thing is api.Position
        makers = [maker for maker in (thing.__init__, thing.__new__) if inspect.isfunction(maker)]
        if makers and is_made_by_users:
            yield from _parameters(path, makers[0], skip=1)


def _members(path, cls):
    for base in filter(_is_ours, cls.__mro__):
        for name in {*vars(base), *inspect.get_annotations(base), *_set_on_self(base)}:
            if not name.startswith("_") or name == "__enter__" or (name == "__init_subclass__" and base is cls):
                yield f"{path}: has {name}"
                member = inspect.getattr_static(cls, name, None)
                if isinstance(member, property):
                    yield from _result(f"{path}.{name}", member.fget)
                elif inspect.isfunction(function := getattr(member, "__func__", member)):
                    yield from _call(f"{path}.{name}", function, skip=int(not isinstance(member, staticmethod)))


def _set_on_self(cls):
    for method in filter(_is_ours, filter(inspect.isfunction, vars(cls).values())):
        for loading, storing in pairwise(dis.get_instructions(method)):
            if storing.opname == "STORE_ATTR" and "self" in loading.argrepr.split(", ")[-1:]:
                yield storing.argval


def _call(path, function, skip=0):
    yield f"{path}: can be called"
    yield from _parameters(path, function, skip)
    yield from _result(f"{path}()", function)


def _parameters(path, function, skip):
    for place, one in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            yield f"{path}: takes {one.kind.description} arguments"
            continue
        if one.kind != one.KEYWORD_ONLY:
            yield f"{path}: takes {one.name} at {place}"
        if one.kind != one.POSITIONAL_ONLY:
            yield f"{path}: takes {one.name}="
        if one.default is one.empty:
            yield f"{path}: requires {one.name}"


def _result(path, function):
    """The classes that calls return, such as `Minds`, are public under the name of the call."""
    if function.__module__.startswith("reachsim.api.") and path.count("(") < 3:
        hints = [get_type_hints(function).get("return")]
        for hint in hints:
            hints += get_args(hint)
            if inspect.isclass(hint) and _is_ours(hint) and hint.__name__ not in api.__all__:
                yield from _members(path, hint)


def game():
    book = Rulebook(api.BUILT_IN_RULES, shipped_features())
    yield from (f"rules: has {rule.name}" for rule in book.rules)
    yield from (f"verbs: has {verb}" for verb in book.verbs)
    yield from (f"tables: has {table}" for table in Tables(book))
    for component in book.components:
        for column in component.columns:
            yield f"{component.stored_name}: has {column.name}"
            for member in column.enum or ():
                yield f"{component.stored_name}.{column.name}: has {member.name} = {member.value}"
    for tuning in book.tunings:
        yield from (f"tuning.{tuning.section}: has {column.name}" for column in tuning.columns)


def commands(command=None, path="reachsim"):
    command = command or typer.main.get_command(app)
    yield f"{path}: exists"
    if prefix := command.context_settings.get("auto_envvar_prefix"):
        yield from (f"{path}: reads {prefix}_{one.name.upper()}" for one in command.params)
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        names = [f"argument {arguments.index(one)}"] if one in arguments else [*one.opts, *one.secondary_opts]
        kind = "has the switch" if getattr(one, "is_flag", False) else "takes"
        yield from (f"{path}: {kind} {name}" for name in names)
        if one.envvar:
            yield f"{path}: reads {one.envvar}"
        if one.required:
            yield f"{path}: requires {names[0]}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def pack_keys():
    schema = json.loads((CHECKOUT / "docs/pack.schema.json").read_bytes())
    return _keys("pack", schema, schema["$defs"], "requires")


def messages():
    defined = json.loads((CHECKOUT / "docs/protocol.schema.json").read_bytes())["$defs"]
    yield from _keys("request", defined["Request"], defined, "requires")
    yield from _keys("reply", defined["Reply"], defined, "always has")


def _keys(path, schema, defined, required, within=()):
    """By path and not by the names of definitions, which are the implementation's."""
    if not isinstance(schema, dict):
        return
    if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in within:
        yield from _keys(path, defined[name], defined, required, (*within, name))
    keys = schema.get("properties", {})
    if path in ("request", "reply") and keys:
        path += f" {keys['type']['const']}"
    yield from (f"{path}: {required} {key}" for key in schema.get("required", []))
    yield from (
        f"{path}: may be {value}" for value in schema.get("enum", [schema["const"]] if "const" in schema else [])
    )
    inner = [(path, one) for word in ("anyOf", "oneOf", "allOf") for one in schema.get(word, [])]
    inner += [(f"{path}[]", schema.get("items")), (f"{path}.*", schema.get("additionalProperties"))]
    inner += [(f"{path}.*", one) for one in schema.get("patternProperties", {}).values()]
    for key, one in keys.items():
        yield f"{path}: has {key}"
        inner.append((f"{path}.{key}", one))
    for where, one in inner:
        yield from _keys(where, one, defined, required, within)


def shape(path, data):
    """The keys of plain data, and the kind of value under each."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}: has {key}"
            yield from shape(f"{path}.{key}", value)
    elif isinstance(data, list):
        for item in data:
            yield from shape(f"{path}[]", item)
    elif data is not None:
        yield f"{path}: is " + re.sub("int|float", "number", type(data).__name__)


DECLARED = {one.__name__: one for one in (library, game, commands, pack_keys, messages)}

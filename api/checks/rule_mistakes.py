"""Reads a rule's source, and its helpers', for what it must not do. Nothing is run.

It follows each value from the rule's parameters through assignments, loops and calls. What it cannot follow it lets
pass, so a run still compares what a rule may only read, and `check --determinism` still has things to find.
"""

import ast
import importlib
import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any, Literal, NamedTuple

import numba
import numpy as np

from ...state.compiling.digests import KERNELS, closure_of, is_engine, is_library
from ...state.compiling.fractions import Store
from ...state.compiling.kernels import compiler_type, records_type
from ...state.compiling.syntax import Definition, definitions_of, module_of
from ...state.limits import Limits
from ...state.rules.declaration import ON_COORDINATOR, OUTLETS, Parameter, Rule, Source, When, Work
from ...state.rules.scratch import Scratch
from ...state.spatial_grid import SpatialGrid
from ...state.tables.components import Component, Writer
from ...world.navigation.routes import Router
from .rule_calls import USE_DICE, WRITES_FIRST_ARGUMENT, WRITING_METHODS, advice_against, result_of, result_of_method
from .rule_values import (
    FRACTION,
    INDEX,
    SLICE,
    TEXT,
    UNKNOWN,
    Constant,
    Group,
    Method,
    Nested,
    Plain,
    Stream,
    Value,
    View,
    attribute,
    carried,
    constant,
    constants,
    each_of,
    is_index,
    item,
    may_be,
    one,
    union,
    views,
)

_DEEPEST_CALL = 12
_FREELY_WRITTEN = *OUTLETS, Limits, Scratch, SpatialGrid, Work, Router  # none of which is state

Names = dict[str, Value]


class Mistake(NamedTuple):
    file: str
    line: int
    kind: Literal["unrepeatable", "undeclared", "fraction"]
    message: str


def mistakes_in(rule: Rule) -> list[Mistake]:
    """Fractions are among them only if the rule is not compiled, since the compiler finds those exactly."""
    search = _search(rule)
    return sorted({*search.mistakes, *(Mistake(*store[:2], "fraction", store.message) for store in search.fractions)})


def fractions_in(rules: Iterable[Rule]) -> Iterator[str]:
    """Where these rules, which have been loaded, store a fraction in a column."""
    for rule in rules:
        stores = rule.compiled.fractions if rule.compiled else []
        if _is_interpreted(rule) and not is_engine(rule.function):
            stores = sorted(_search(rule).fractions, key=lambda store: store[:2])
        yield from (f"{store.file}:{store.line}: rule {rule.name} {store.message}" for store in stores)


def _is_interpreted(rule: Rule) -> bool:
    return not rule.compiled or bool(numba.config.DISABLE_JIT)


def _search(rule: Rule) -> "_Search":
    search = _Search(rule)
    given = [one(View(number, _type_of(rule, parameter))) for number, parameter in enumerate(rule.parameters)]
    arguments = rule.grouped(given, lambda kind, fields: one(Group(tuple(fields), kind._fields)))
    search.follow(rule.function, arguments, {}, None)
    return search


def _type_of(rule: Rule, parameter: Parameter) -> Any:
    if issubclass(parameter.subject, tuple):
        return compiler_type(parameter.subject)
    is_batch = parameter.source is Source.EVERYONE or (parameter.source is Source.OWN and not rule.compiled)
    axes = is_batch + (getattr(parameter.subject, "owned_rows", None) is not None)
    return records_type(parameter.subject, axes) if axes else records_type(parameter.subject).dtype


class _Search:
    def __init__(self, rule: Rule) -> None:
        self.rule, self.mistakes, self.fractions = rule, set[Mistake](), set[Store]()
        self.assignments_read: set[ast.stmt] = set()
        self.depth = 0
        self._results: dict[object, Value] = {}

    def follows(self, function: FunctionType) -> bool:
        return function in KERNELS or not is_library(function.__module__, self.rule.module)

    def follow(self, function: Any, arguments: list[Value], named: Names, site: tuple[str, int] | None) -> Value:
        """What a call returns. A mistake in one of the engine's helpers is laid to `site`, where the game calls it."""
        site = site if is_engine(function) and not is_engine(self.rule.function) else None
        if (key := (function, *arguments, *named.items(), site)) not in self._results:
            self._results[key] = UNKNOWN  # while it calls itself
            code = function.__code__
            positional = reversed(code.co_varnames[: code.co_argcount])
            defaults = dict(zip(positional, reversed(function.__defaults__ or ()), strict=False))
            outer = dict(closure_of(function))
            names = {
                name: constant(each) for name, each in (outer | defaults | (function.__kwdefaults__ or {})).items()
            }
            calls = (
                _Call(self, function, dict(names), site).run(node, arguments, named) for node in definitions_of(code)
            )
            self._results[key] = union(calls)
        return self._results[key]

    def store(self, target: Value, column: str | None, value: Value, site: tuple[str, int]) -> None:
        for view in views(target):
            parameter, name = self.rule.parameters[view.parameter], view.column or column
            if not parameter.writes and parameter.subject not in _FREELY_WRITTEN:
                title = parameter.subject.__name__
                advice = _advice_on_writing(self.rule, parameter)
                self.mistakes.add(Mistake(*site, "undeclared", f"writes {title}{f'.{name}' if name else ''}{advice}"))
            elif may_be(value, Plain.FRACTION) and _is_interpreted(self.rule):
                self.fractions.add(Store(*site, name))


def _advice_on_writing(rule: Rule, parameter: Parameter) -> str:
    subject, title = parameter.subject, parameter.subject.__name__
    if not issubclass(subject, Component):
        return ", which rules can only read; keep what changes in a component"
    hint = f"Rows[{title}]" if subject.owned_rows is not None else title
    hint = f"Everyone[{hint}]" if parameter.source is Source.EVERYONE else hint
    is_world_rule = bool(rule.when & ON_COORDINATOR)
    if not is_world_rule and parameter.source is Source.EVERYONE:
        return " of other characters; `send` them a letter instead"
    if subject.writer is not (Writer.RESOLVE if is_world_rule else Writer.WORKER) and rule.when is not When.BIRTH:
        return f", which only {subject.writer.value} may write; `send` a letter to one of those instead"
    return f" without declaring it; annotate the parameter as Write[{hint}]"


class _Call:
    """One call of one function."""

    def __init__(self, search: _Search, function: Any, names: Names, site: tuple[str, int] | None) -> None:
        self._search, self._function, self._names, self._site = search, function, names, site
        self._returned: list[Value] = []
        self._at_import = False

    def run(self, node: Definition, arguments: list[Value], named: Names) -> Value:
        if self._search.depth == _DEEPEST_CALL:
            return UNKNOWN
        positional = [given.arg for given in (*node.args.posonlyargs, *node.args.args)]
        self._names = dict.fromkeys(positional, UNKNOWN) | self._names | dict(zip(positional, arguments, strict=False))
        self._names |= named
        if node.args.vararg:
            self._names[node.args.vararg.arg] = one(Group(tuple(arguments[len(positional) :])))
        self._search.depth += 1
        self._block([ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body)
        self._search.depth -= 1
        return union(self._returned)

    def _block(self, statements: list[ast.stmt]) -> bool:
        """Whether what follows it can be reached."""
        return all(map(self._statement, statements))

    def _either(self, *blocks: list[ast.stmt]) -> bool:
        before, ends = self._names, []
        for block in blocks:
            self._names = dict(before)
            if self._block(block):
                ends.append(self._names)
        self._names = {name: union(end[name] for end in ends if name in end) for each in ends for name in each}
        return bool(ends)

    def _statement(self, node: ast.stmt) -> bool:
        match node:
            case ast.Assign(targets, value):
                found = self._value(value)
                for target in targets:
                    self._assign(target, found)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value))
            case ast.AugAssign(target, operator, value):
                old = self._value(target)
                new = _arithmetic(operator, old, self._value(value))
                if isinstance(target, ast.Name) and views(old):  # an array is changed in place
                    self._store(old, None, new, node)
                else:
                    self._assign(target, new)
            case ast.If(test, body, orelse):
                truths = {bool(each.thing) if _is_flag(each) else None for each in self._value(test)}
                return self._either(*[body] * (truths != {False}), *[orelse] * (truths != {True}))
            case ast.For() | ast.While():
                for _ in range(2):  # what one turn assigns, the next can use
                    if isinstance(node, ast.For):
                        self._assign(node.target, each_of(self._value(node.iter)))
                    else:
                        self._value(node.test)
                    self._either(node.body, [])
                self._either(node.orelse, [])
            case ast.Try(body, handlers, orelse, finalbody):
                goes_on = self._either([*body, *orelse], *(handler.body for handler in handlers))
                return self._block(finalbody) and goes_on
            case ast.Match(subject, cases):
                self._value(subject)
                self._either(*(case.body for case in cases), [])
            case ast.With(items, body):
                for each in items:
                    self._value(each.context_expr)
                return self._block(body)
            case ast.FunctionDef(name):
                self._names[name] = one(Nested(node))
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.Return(value):
                self._returned.append(self._value(value) if value else UNKNOWN)
                return False
            case _:
                self._parts(node)
        return not isinstance(node, ast.Raise)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            with suppress(ImportError):  # which the rule will meet for itself
                if isinstance(node, ast.Import):
                    name = alias.name if alias.asname else alias.name.partition(".")[0]
                    self._names[alias.asname or name] = constant(importlib.import_module(name))
                else:
                    module = __import__(node.module or "", self._function.__globals__, {}, [alias.name], node.level)
                    self._names[alias.asname or alias.name] = attribute(constant(module), alias.name)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._names[name] = value
            case ast.Tuple(parts) | ast.List(parts):
                for number, part in enumerate(parts):
                    self._assign(part, item(value, constant(number), copies=False))
            case ast.Attribute(owner, name):
                self._store(self._value(owner), name, value, target)
            case ast.Subscript(owner, key):
                column = next((each for each in constants(self._value(key)) if isinstance(each, str)), None)
                self._store(self._value(owner), column, value, target)

    def _store(self, target: Value, column: str | None, value: Value, node: ast.stmt | ast.expr) -> None:
        self._search.store(target, column, value, self._where(node))

    def _where(self, node: ast.stmt | ast.expr) -> tuple[str, int]:
        return self._site or (self._function.__code__.co_filename, node.lineno)

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(thing):
                return constant(thing)
            case ast.Name(name):
                return self._names.get(name) or self._global(name)
            case ast.Attribute(owner, name):
                return attribute(self._value(owner), name)
            case ast.Subscript(owner, key):
                return item(self._value(owner), self._value(key), copies=not self._search.rule.compiled)
            case ast.Tuple(parts) | ast.List(parts):
                return one(Group(tuple(map(self._value, parts))))
            case ast.BinOp(left, operator, right):
                return _arithmetic(operator, self._value(left), self._value(right))
            case ast.UnaryOp(ast.USub() | ast.UAdd(), operand):
                return _arithmetic(ast.Sub(), INDEX, self._value(operand))
            case ast.BoolOp(_, parts):
                return union(map(self._value, parts))
            case ast.IfExp(test, body, orelse):
                self._value(test)
                return self._value(body) | self._value(orelse)
            case ast.NamedExpr(target, value):
                self._assign(target, found := self._value(value))
                return found
            case ast.Lambda():
                return one(Nested(node))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                outer, self._names = self._names, dict(self._names)
                for loop in node.generators:
                    self._assign(loop.target, each_of(self._value(loop.iter)))
                    self._parts(loop)
                found, self._names = self._parts(node)[-1], outer
                return one(Stream(found))
            case ast.Call(called, given, keywords):
                arguments = list(map(self._value, given))
                named = {keyword.arg or "": self._value(keyword.value) for keyword in keywords}
                if any(isinstance(each, ast.Starred) for each in given):
                    arguments = arguments[: [isinstance(each, ast.Starred) for each in given].index(True)]
                return union(self._call(each, arguments, named, node) for each in self._value(called))
        self._parts(node)
        return SLICE if isinstance(node, ast.Slice) else TEXT if isinstance(node, ast.JoinedStr) else UNKNOWN

    def _parts(self, node: ast.AST) -> list[Value]:
        return [self._value(part) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]

    def _global(self, name: str) -> Value:
        function = self._function
        if name not in function.__globals__:
            return constant(function.__builtins__[name]) if name in function.__builtins__ else UNKNOWN
        for node in () if is_engine(function) else getattr(module_of(function.__code__), "body", ()):
            targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
            is_assigned = any(isinstance(target, ast.Name) and target.id == name for target in targets)
            if is_assigned and getattr(node, "value", None) and node not in self._search.assignments_read:
                self._search.assignments_read.add(node)
                top_level = _Call(self._search, function, {}, None)
                top_level._at_import = True
                top_level._value(node.value)
        return constant(function.__globals__[name])

    def _call(self, called: Any, arguments: list[Value], named: Names, node: ast.Call) -> Value:
        match called:
            case Nested(definition):
                return _Call(self._search, self._function, dict(self._names), self._site).run(
                    definition, arguments, named
                )
            case Method(owner, name):
                if name in WRITING_METHODS:
                    self._store(owner, None, arguments[-1] if arguments else UNKNOWN, node)
                return self._out(result_of_method(owner, name, arguments), named, node)
            case Constant(thing=partial() as bound):
                fixed = {name: constant(each) for name, each in bound.keywords.items()}
                return self._call_object(bound.func, [*map(constant, bound.args), *arguments], fixed | named, node)
            case Constant(thing=thing):
                return self._call_object(thing, arguments, named, node)
        return UNKNOWN

    def _call_object(self, thing: Any, arguments: list[Value], named: Names, node: ast.Call) -> Value:
        # A generator may be seeded at import. If it is not, importing twice shows that.
        if (advice := advice_against(thing, arguments)) and not (self._at_import and advice == USE_DICE):
            message = f"calls `{ast.unparse(node.func)}`, which differs from one run to the next; {advice}"
            self._search.mistakes.add(Mistake(*self._where(node), "unrepeatable", message))
            return UNKNOWN
        if isinstance(thing, type) and issubclass(thing, tuple) and hasattr(thing, "_fields"):
            given = dict(zip(thing._fields, arguments, strict=False)) | named
            return one(Group(tuple(given.get(name, UNKNOWN) for name in thing._fields), thing._fields))
        function = inspect.unwrap(thing.__func__ if isinstance(thing, MethodType) else thing)
        if isinstance(function, FunctionType) and not self._at_import and self._search.follows(function):
            bound = [constant(thing.__self__)] if isinstance(thing, MethodType) else []
            return self._search.follow(function, [*bound, *arguments], named, self._where(node))
        for passed in union([*arguments, *named.values()]):  # as to `map`, or as a `key`
            if isinstance(passed, Nested) or inspect.isroutine(getattr(passed, "thing", None)):
                self._call(passed, [], {}, node)
        is_at = isinstance(getattr(thing, "__self__", None), np.ufunc) and thing.__name__ == "at"
        if arguments and (is_at or any(thing is each for each in WRITES_FIRST_ARGUMENT)):
            self._store(arguments[0], None, arguments[1 if thing is np.copyto else -1], node)
        return self._out(result_of(thing, arguments, named), named, node)

    def _out(self, result: Value, named: Names, node: ast.Call) -> Value:
        self._store(named.get("out", UNKNOWN), None, result, node)
        return result


def _is_flag(possibility: Any) -> bool:
    return isinstance(possibility, Constant) and isinstance(possibility.thing, bool)


def _arithmetic(operator: ast.operator, left: Value, right: Value) -> Value:
    if may_be(left, Plain.TEXT):
        return TEXT
    if isinstance(operator, ast.Div):
        return FRACTION
    if is_index(left) and is_index(right):
        return INDEX
    return UNKNOWN if isinstance(operator, ast.FloorDiv) else carried(left, right)

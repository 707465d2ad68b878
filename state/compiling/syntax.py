"""Code as its syntax tree, which no comment, docstring, layout or version of Python changes."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda

_UNSEEN = "ctx", "kind", "type_comment", "type_ignores"


def outline(node: Any) -> object:
    """A tree as nested lists. Empty fields are left out, since each new Python adds some."""
    if isinstance(node, list):
        return [outline(each) for each in node if not _is_docstring(each)]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):  # some versions pad one with empty strings
        return ["f", *(outline(part) for part in node.values if getattr(part, "value", None) != "")]
    if isinstance(node, ast.AST):
        fields = ((name, value) for name, value in ast.iter_fields(node) if name not in _UNSEEN)
        return [type(node).__name__, *((name, outline(value)) for name, value in fields if value not in (None, []))]
    return node


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def module_of(code: CodeType) -> ast.Module | None:
    """None if it has no file, or the file no longer holds the code that is running."""
    try:
        tree, codes = _parsed(Path(code.co_filename).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return None
    return tree if code in codes else None


def definitions_of(code: CodeType) -> list[Definition]:
    """One, or none without its source. Lambdas that share a line cannot be told apart."""
    tree = module_of(code)
    return _definitions(tree).get((code.co_name, code.co_firstlineno), []) if tree else []


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for const in code.co_consts:
        if isinstance(const, CodeType):
            yield from with_inner(const)


@lru_cache(64)
def _parsed(text: bytes) -> tuple[ast.Module, set[CodeType]]:
    return ast.parse(text), set(with_inner(compile(text, "", "exec", dont_inherit=True)))


@lru_cache(64)
def _definitions(tree: ast.Module) -> dict[tuple[str, int], list[Definition]]:
    found: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            found[node.name, node.decorator_list[0].lineno if node.decorator_list else node.lineno] = [node]
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found

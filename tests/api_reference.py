"""The API reference, from the source's docstrings and comments. As a program, it writes docs/api.md."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reachsim.compat.aliases import API_NAMES

ROOT = Path(__file__).parents[1]
PAGE, API = ROOT / "docs/api.md", ROOT / "api/__init__.py"
HOMES = {name: ROOT / "game" / feature / "__init__.py" for feature, names in API_NAMES.items() for name in names}
# What a `Simulation` and a `Save` share, or hand out.
READING = {"View": "view", "Minds": "minds", "Observer": "player_view"}


def sections() -> Iterator[tuple[str, str, list[tuple[Path, str]]]]:
    """The title, the introduction, and where to look for each name."""
    listed = API.read_text("utf-8").partition("__all__ = [")[2].partition("]  # fmt")[0]
    for title, introduction, names in re.findall(r"# (.+?)\. (.+)\n([^#]+)", listed):
        yield title, introduction, [(HOMES.get(name, API), name) for name in re.findall(r'"(\w+)"', names)]
    reading = [(ROOT / f"api/{file}.py", name) for name, file in READING.items()]
    yield "Reading a world", "A `Simulation` and a `Save` are both a `View`. You never make these yourself.", reading
    yield "Testing", "From `reachsim.api.testing`.", [(ROOT / "api/testing.py", "Sandbox")]


@cache
def parsed(file: Path) -> tuple[list[ast.stmt], list[str]]:
    text = file.read_text("utf-8")
    body = [inner for node in ast.parse(text).body for inner in (node.body if isinstance(node, ast.If) else [node])]
    return body, text.splitlines()


def definition(file: Path, name: str) -> tuple[Path, ast.stmt]:
    """It follows imports."""
    for node in parsed(file)[0]:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            source = file.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
            return definition(source, name)
        if name_of(node) == name:
            return file, node
    raise LookupError(f"{file} does not define {name}")


def name_of(node: ast.stmt) -> str:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return getattr(target, "id", getattr(target, "name", ""))


def explanation(file: Path, node: ast.stmt) -> str:
    """A docstring, or for a constant, the comment beside or above it. A `Limit` explains itself."""
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return ast.get_docstring(node) or ""
    lines = parsed(file)[1]
    if is_limit := re.search(r' = Limit\(.*"(.+)"\)$', lines[node.lineno - 1]):
        return f"The limit that {is_limit[1]}."
    text = comment(file, node) or "".join(re.findall(r"^\s*# (.+)", lines[node.lineno - 2]))
    return text and f"{text[0].upper()}{text[1:].removesuffix('.')}."


def comment(file: Path, node: ast.stmt) -> str:
    return parsed(file)[1][node.lineno - 1].partition("  # ")[2]


def signature(name: str, function: ast.FunctionDef) -> str:
    if any(getattr(mark, "id", "") == "property" for mark in function.decorator_list):
        return name
    arguments = ast.parse(ast.unparse(function)).body[0].args
    for argument in *arguments.args, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg:
        if argument:
            argument.annotation = None
    text = re.sub(r"^(self|cls)(, )?", "", ast.unparse(arguments))
    return f"{name}({re.sub(r'=lambda [^:]*: None', '=…', text)})"


def member(file: Path, node: ast.stmt) -> str:
    value = getattr(node, "value", None)
    note = comment(file, node) or (value.value if isinstance(getattr(value, "value", 0), str) else "")
    return f"`{name_of(node)}`" + f" ({note})" * bool(note)


def entry(file: Path, name: str) -> str:
    file, node = definition(file, name)
    inside = node.body if isinstance(node, ast.ClassDef) else []
    public = [one for one in inside if name_of(one)[:1] not in ("", "_") and "ClassVar" not in ast.unparse(one)]
    maker = next((one for one in (node, *inside) if name_of(one) in ("__init__", "__new__")), node)
    title = signature(name, maker) if isinstance(maker, ast.FunctionDef) and name not in (*READING, "Rule") else name
    parts = [f"[`{title}`](../{file.relative_to(ROOT).as_posix()}): {explanation(file, node)}"]
    if fields := [member(file, one) for one in public if not isinstance(one, ast.FunctionDef)]:
        parts.append(f"Has {', '.join(fields)}.")
    methods = [
        f"- `{signature(one.name, one)}`: {' '.join(explanation(file, one).split())}".removesuffix(": ")
        for one in public
        if isinstance(one, ast.FunctionDef) and one.name != "from_pack" and name not in ("Rule", "Pack")
    ]
    return "\n\n".join([*parts, *["\n".join(methods)] * bool(methods)])


def page() -> str:
    contents = list(sections())
    parts = ["# API", "<!-- `make docs` writes this page from the docstrings. -->"]
    parts.append(ast.get_docstring(ast.parse(API.read_text("utf-8"))))
    parts.append(" · ".join(f"[{title}](#{title.lower().replace(' ', '-')})" for title, _, _ in contents))
    for title, introduction, names in contents:
        parts += [f"## {title}", introduction, *(entry(*name) for name in names)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

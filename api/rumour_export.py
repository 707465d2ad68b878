"""A rumour's spread as a file: one node for each time that someone came to believe it, joined to who told them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement

import orjson

from ..knowledge.provenance import Hop
from ..state.errors import BadInputError

Node = dict[str, Any]
_TYPES = {"npc": "long", "value": "string", "tick": "long", "source": "string", "holds": "boolean"}


def spread_of(chains: Iterable[tuple[str | int, list[Hop]]]) -> list[Node]:
    """From each holder's value and chain. Those who passed it on and have since forgotten it have `holds` false."""
    nodes: dict[str, Node] = {}
    for value, chain in chains:
        for node in nodes_of(value, chain):
            nodes.setdefault(node["id"], node)["holds"] |= node["holds"]
    return sorted(nodes.values(), key=lambda node: (node["tick"], node["npc"]))


def nodes_of(value: str | int, chain: list[Hop]) -> list[Node]:
    """The holder's, and then each teller's."""
    names = [f"{hop.npc}@{hop.tick}={value}" for hop in chain]
    return [
        {
            "id": name,
            "parent": parent,
            "value": value,
            "holds": name == names[0],
            "npc": npc,
            "source": source,
            "tick": tick,
        }
        for name, parent, (npc, source, tick) in zip(names, [*names[1:], None], chain, strict=True)
    ]


def write_spread(nodes: list[Node], file: Path) -> None:
    if (write := {".jsonl": _json_lines, ".graphml": _graphml}.get(file.suffix.lower())) is None:
        raise BadInputError(f"{file} must end in .jsonl or .graphml")
    try:
        with file.open("wb") as stream:
            write(nodes, stream)
    except OSError as error:
        raise BadInputError(f"{file} cannot be written: {error.strerror}") from None


def _json_lines(nodes: list[Node], stream: BinaryIO) -> None:
    stream.writelines(orjson.dumps(node, option=orjson.OPT_APPEND_NEWLINE) for node in nodes)


def _graphml(nodes: list[Node], stream: BinaryIO) -> None:
    root, numbers = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns"), {}
    for name, kind in _TYPES.items():
        SubElement(root, "key", {"id": name, "for": "node", "attr.name": name, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="directed")
    for number, node in enumerate(nodes):
        numbers[node["id"]] = f"n{number}"
        element = SubElement(graph, "node", id=f"n{number}")
        for name, kind in _TYPES.items():
            SubElement(element, "data", key=name).text = (
                str(node[name]).lower() if kind == "boolean" else str(node[name])
            )
    for node in nodes:
        if node["parent"]:
            SubElement(graph, "edge", source=numbers[node["parent"]], target=numbers[node["id"]])
    ElementTree(root).write(stream, encoding="utf-8", xml_declaration=True)

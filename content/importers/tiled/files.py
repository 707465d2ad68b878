"""Reads any of Tiled's files, XML or JSON, and a layer's tiles in any encoding. Each is bounded before it grows."""

import base64
import json
import zlib
from pathlib import Path
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

import numpy as np
import zstandard
from pydantic import BaseModel, ValidationError

from ....state.tables.records import Array
from ...reading.yaml_files import MAX_DEPTH, PackError, Problem, bounded_bytes
from .document import Chunk, Layer

MAX_FILE_BYTES = 20_000_000
M = TypeVar("M", bound=BaseModel)
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}
_ANY_HEADER = 47  # for zlib: its own, or gzip's


def refusal(file: Path, message: str) -> PackError:
    return PackError(Problem(str(file), None, message))


def read_file(file: Path, model: type[M], what: str) -> M:
    raw = bounded_bytes(file, MAX_FILE_BYTES)
    try:
        is_json = file.suffix.lower() in (".json", ".tmj", ".tsj", ".tj")
        return model.model_validate(json.loads(raw) if is_json else _from_xml(raw))
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc'][:12])) or 'the file'}: {first['msg'].lower()}"
    except RecursionError:
        cause = "it is nested too deeply"
    except (ValueError, ParseError, LookupError) as error:
        cause = str(error)
    raise refusal(file, f"not a Tiled {what} that can be read ({cause})")


def tiles_of(chunk: Chunk, layer: Layer) -> Array:
    """Its global tile ids, by row. Raises ValueError. The caller has bounded its width and height."""
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        ids = np.array(chunk.data, np.int64)
    elif layer.encoding == "csv":
        cells = chunk.data.replace(",", " ").split(maxsplit=count)
        if not all(cell.isdecimal() and len(cell) <= 10 for cell in cells[:count]):
            raise ValueError("has something other than tile ids in it")
        ids = np.array(cells if len(cells) <= count else [], np.int64)
    elif layer.encoding == "base64":
        raw = _inflated(chunk.data, layer.compression, 4 * count + 1)
        ids = np.frombuffer(raw if len(raw) == 4 * count else b"", "<u4").astype(np.int64)
    else:
        raise ValueError(f"has the encoding {layer.encoding!r}, which is not supported")
    if len(ids) != count:
        raise ValueError(f"does not hold the {chunk.width}×{chunk.height} tiles that it says")
    return ids.reshape(chunk.height, chunk.width)


def _inflated(text: str, compression: str, most: int) -> bytes:
    if compression not in ("", "zlib", "gzip", "zstd"):
        raise ValueError(f"has the compression {compression!r}, which is not supported")
    try:
        raw = base64.b64decode(text)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(raw).read(most)
        return zlib.decompressobj(_ANY_HEADER).decompress(raw, most) if compression else raw
    except (ValueError, zlib.error, zstandard.ZstdError):
        raise ValueError(f"is not sound {compression or 'base64'} data") from None


class _Builder(TreeBuilder):
    _depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ValueError(f"it is nested over {MAX_DEPTH} deep")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def _from_xml(raw: bytes) -> dict[str, Any]:
    parser = XMLParser(target=_Builder())
    parser.feed(raw)
    root = parser.close()
    data = _as_json(root)
    if root.tag == "template":
        return {"object": data.get("objects", [None])[0], "tileset": data.get("tilesets", [None])[0]}
    return data


def _as_json(element: Element) -> dict[str, Any]:
    data: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag == "properties":
            data["properties"] = _properties(child)
        elif child.tag == "objectgroup" and element.tag == "tile":
            data["objectgroup"] = _as_json(child)
        elif child.tag in _LAYERS:
            data.setdefault("layers", []).append(_as_json(child) | {"type": _LAYERS[child.tag]})
        elif child.tag in _LISTS:
            data.setdefault(_LISTS[child.tag], []).append(_as_json(child))
        elif child.tag == "data":
            chunks = [chunk.attrib | {"data": _cells(chunk)} for chunk in child.iterfind("chunk")]
            data |= child.attrib | ({"chunks": chunks} if chunks else {"data": _cells(child)})
        elif child.tag in ("polygon", "polyline"):
            data[child.tag] = [
                dict(zip("xy", pair.split(","), strict=False)) for pair in child.get("points", "").split()
            ]
        elif child.tag == "image":
            data |= {"image": child.get("source", "")} | {f"image{key}": size for key, size in child.items()}
        elif child.tag in ("ellipse", "point", "text", "tileoffset"):
            data[child.tag] = child.attrib if child.tag == "tileoffset" else True
    return data


def _cells(element: Element) -> str | list[str]:
    return [tile.get("gid", "0") for tile in element.iterfind("tile")] or element.text or ""


def _properties(element: Element) -> list[dict[str, Any]]:
    found = []
    for one in element:
        members = {member.get("name"): member.get("value") for member in one.iterfind("properties/property")}
        found.append({"value": members or one.text or ""} | one.attrib)
    return found

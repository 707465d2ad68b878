"""Messages as bytes: MessagePack or JSON, split when they are too long for one frame, and joined again."""

import struct
from collections.abc import Callable, Mapping
from typing import Any

import msgpack
import orjson

from ..state.errors import ReachsimError
from .limits import NESTING, SERVER_FRAME_BYTES

Message = Mapping[str, Any]
LENGTH = struct.Struct("<I")
_ROOM = SERVER_FRAME_BYTES - LENGTH.size
_LIST_HEADER = 4  # the most by which a list's own encoding grows


class ProtocolError(ReachsimError):
    """A message was wrong, or a request was not granted. `code` is as on the wire."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def pack(message: Any) -> bytes:
    packed: bytes = msgpack.packb(message)
    return packed


def unpack(payload: bytes) -> Any:
    """For bytes from our own side."""
    return msgpack.unpackb(payload)


def framed(payload: bytes) -> bytes:
    return LENGTH.pack(len(payload)) + payload


def decode(payload: bytes | str) -> Message:
    """What a client has sent: text is JSON, and bytes are MessagePack."""
    try:
        message = orjson.loads(payload) if isinstance(payload, str) else msgpack.unpackb(payload)
    except (ValueError, OverflowError):
        message = None
    if not isinstance(message, dict):
        raise ProtocolError("bad_frame", "a frame must hold one map, in MessagePack or as JSON text")
    level: list[Any] = [message]
    for _ in range(NESTING):
        inside = (child for parent in level for child in (parent.values() if isinstance(parent, dict) else parent))
        level = [child for child in inside if isinstance(child, dict | list)]
    if level:
        raise ProtocolError("too_deep", f"a message may nest {NESTING} levels deep")
    return message


def payloads(packed: bytes, *, as_json: bool = False) -> list[bytes]:
    """A packed message from the server, as the contents of its frames."""
    whole = orjson.dumps(unpack(packed)) if as_json else packed
    return [whole] if len(whole) <= _ROOM else _split(unpack(packed), orjson.dumps if as_json else pack)


def _split(message: Message, encode: Callable[[Any], bytes]) -> list[bytes]:
    """Every part has all the keys. The lists' items are shared out in order."""
    lists = [key for key, value in message.items() if isinstance(value, list)]

    def blank() -> dict[str, Any]:
        return {**message, **{key: [] for key in lists}, "more": True}

    parts = [blank()]
    left = room = _ROOM - len(encode(parts[0])) - _LIST_HEADER * len(lists)
    for key in lists:
        for item in message[key]:
            if (size := len(encode(item)) + 1) > left:
                parts.append(blank())
                left = room
            parts[-1][key].append(item)
            left -= size
    del parts[-1]["more"]
    return [encode(part) for part in parts]


def joined(parts: list[dict[str, Any]]) -> dict[str, Any]:
    last = parts[-1]
    lists = [key for key, value in last.items() if isinstance(value, list) and len(parts) > 1]
    return last | {key: [item for part in parts for item in part[key]] for key in lists}

"""Real servers for tests, and a client that can send any bytes at all."""

import json
import socket
import struct
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import msgpack
from towns import drawn_pack

from reachsim.client import LocalServer, Operator

DOCS = Path(__file__).parents[1] / "docs"
SCHEMA = json.loads((DOCS / "protocol.schema.json").read_bytes())
REQUESTS, REPLIES = (
    jsonschema.Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{side}"})
    for side in ("Request", "Reply")
)
HELLO = {"type": "hello", "protocol": 1}


def rooms_pack(folder):
    """Two rooms with a way round the wall between them, and a hall of its own. Nobody lives there."""
    starts = {
        "newcomer": None,
        "local": None,
        "west": {"role": "clerk", "location": "here", "at": [1, 1], "knows": ["plot"]},
        "east": {"role": "clerk", "location": "here", "at": [5, 1]},
    }
    facts = {"plot": {"text": "It is set for {value}", "values": ["dawn", "dusk"], "disclosure": "secret"}}
    return drawn_pack(folder / "pack", "...#... ...#... .......", facts=facts, starts=starts)


def serve(folder, *arguments):
    ours = "--saves-dir", folder / "saves", "--log-file", folder / "log", "--workers", 0, "--tps", 50
    return LocalServer(*ours, *arguments)


def operator(server, **options):
    return Operator(server.address, server.operator_token, **options)


@contextmanager
def fresh_game(server):
    with operator(server) as host:
        host.set_speed("normal")
        host.new_game()
        yield host


def frame(message):
    payload = message if isinstance(message, bytes) else msgpack.packb(message)
    return struct.pack("<I", len(payload)) + payload


class Raw:
    def __init__(self, server, *messages, receive_buffer=1 << 20):
        self.socket = socket.socket()
        self.socket.settimeout(30)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(server.address)
        self._stream = self.socket.makefile("rb")
        self.send(*messages)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stream.close()
        self.socket.close()

    def send(self, *messages):
        self.socket.sendall(b"".join(map(frame, messages)))

    def frames(self):
        """Until the server hangs up."""
        while prefix := self._stream.read(4):
            yield prefix + self._stream.read(struct.unpack("<I", prefix)[0])

    def messages(self):
        return (msgpack.unpackb(whole[4:]) for whole in self.frames())

    def next(self, *types):
        return next(message for message in self.messages() if message["type"] in types)

    def last_words(self):
        return list(self.messages())[-1]["code"]

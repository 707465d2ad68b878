"""A conversation with a server that has every kind of request in it, frame by frame."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import msgpack
from release.surface import shape
from servers import HELLO, Raw, frame, serve

from reachsim.client import Player

_TOKEN = "the-operators-token"
_SETTLING_TICKS = 12  # for a verb to finish, and for whoever it was done to to have their minute
_CHEST, _STRONGBOX, _HERE = {"x": 1, "y": 1}, {"x": 4, "y": 1}, [20, 8, 0, 1]


def _inputs(*actions):
    return [{"type": "input", "action": action} | keys for action, keys in actions]


def _script():
    """Ben is character 1 and stands still, Ada is 2, and the operator spawns 3."""
    ben = {"target": 1}
    ada = _inputs(
        *((verb, ben) for verb in ("talk", "examine", "tip", "interact")),
        *((verb, ben | {"fact": "plot"}) for verb in ("ask", "tell")),
        ("lie", ben | {"fact": "plot", "value": "dusk"}),
        ("give", ben | {"item": "bread"}),
        ("search", _CHEST),
        *((verb, _CHEST | {"item": "savings"}) for verb in ("take", "put")),
        *((verb, _STRONGBOX) for verb in ("unlock", "lock")),
        ("stance", {"stance": "sneak"}),
        ("face", {"direction": "se"}),
        ("walk", {"x": 9, "y": 9}),
        ("wait", {}),
        ("move", {"direction": "e"}),
        ("climb", {"z": 1}),
        ("cross", {}),
    )
    ada += [{"type": "ping"}, {"type": "speed", "speed": "normal"}, {"type": "save"}, {"type": "resync"}]
    ada += [{"type": "leave", "for_good": True}]
    sam, region = {"target": 3}, {"region": 100}
    queries = {"character": sam, "table": {"component": "purse"}, "names": {"targets": [3]}, "lost": sam}
    queries |= {"holders": {"fact": "plot"}, "why": ben | {"fact": "plot"}, "spread": {"fact": "plot"}}
    queries |= {"places": region, "tiles": region | {"z": 0}}
    plain = "status", "timing", "processes", "players", "facts", "looks", "regions", "overlays", "vessels"
    host = [
        {"type": "spawn", "at": _HERE, "start": "visitor", "name": "Sam"},
        {"type": "direct", "at": _HERE, "activity": "rest", "minutes": 600} | sam,
        {"type": "back_up"} | sam,
        {"type": "plant", "fact": "omen"} | sam,
        {"type": "stage", "at": _HERE, "fact": "bell", "loudness": 2},
        {"type": "overlay", "kind": "spill", "at": [28, 12, 0, 1], "radius": 2, "intensity": 50, "direction": "n"},
        {"type": "helm", "vessel": "ferry", "order": "sail"},
        {"type": "budgets", "active": 50, "background": 50},
        {"type": "skip", "ticks": _SETTLING_TICKS},
        {"type": "restore"} | sam,
        *({"type": "query", "what": what} | keys for what, keys in (queries | {what: {} for what in plain}).items()),
        *({"type": "subscribe", "topics": [topic]} for topic in ("ticks", "vitals", "crowd")),
        {"type": "subscribe", "topics": ["mind"]} | sam,
        {"type": "subscribe", "topics": ["spread"], "fact": "plot"},
        {"type": "subscribe", "topics": []},
        {"type": "incite", "against": 1} | sam,
        {"type": "remove"} | sam,
        {"type": "kick"} | ben,
        {"type": "speed", "speed": "paused", "hold": True},
        {"type": "save", "quick": True},
        {"type": "games"},
        {"type": "load"},
        {"type": "new_game", "seed": 2},
        {"type": "no such request"},
    ]
    hellos = {
        "visitor": {"role": "visitor"},
        "ben": {"name": "Ben"},
        "ada": {"name": "Åda", "character": "visitor", "appearance": {"hair": "red"}},
        "host": {"role": "operator", "token": _TOKEN},
    }
    for who, hello in hellos.items():
        yield who, HELLO | hello
        yield from (
            (who, request | {"seq": seq}) for seq, request in enumerate({"ada": ada, "host": host}.get(who, []), 1)
        )


def client_frames():
    return [(who, frame(message).hex()) for who, message in _script()]


def converse(folder, frames):
    """Send each frame as it is. Returns them with the frames that answered each."""
    (folder / "token").write_text(_TOKEN)
    options = "--pack", folder / "packs/manor", "--operator-token-file", folder / "token", "--tps", 100
    with serve(folder, *options) as server, ExitStack() as stack:
        connections, talk = {}, []
        for who, sent in frames:
            if who not in connections:
                connections[who] = stack.enter_context(Raw(server))
            connections[who].socket.sendall(bytes.fromhex(sent))
            talk.append({"who": who, "sent": sent, "answers": _answers(decoded(sent), connections[who])})
    return talk


def decoded(hexed):
    return msgpack.unpackb(bytes.fromhex(hexed)[4:])


def _answers(request, connection):
    answers, settling = [], _SETTLING_TICKS
    for whole in connection.frames():
        answers.append(whole.hex())
        answer = decoded(answers[-1])
        if request["type"] == "input" and answer["type"] == "snapshot":
            settling -= answer["ack"] >= request["seq"]
        if not settling or answer["type"] == "error" or _ends(request, answer):
            return answers
    raise AssertionError(f"the server hung up on {request}")


def _ends(request, answer):
    if request["type"] == "hello" and "role" in request:
        return answer["type"] == "welcome"
    if request["type"] in ("hello", "resync"):
        return answer.get("full")
    if request.get("topics"):
        return answer.get("topic") in request["topics"]
    return request["type"] != "input" and answer.get("seq") == request.get("seq", -1)


def shapes(talk):
    """Of the answers, by what was asked. Snapshots come by the clock, so those of a connection count together."""
    for turn in talk:
        request = decoded(turn["sent"])
        asked = (
            f"{turn['who']} {request.get('seq', 0)} {request.get('action') or request.get('what') or request['type']}"
        )
        for answer in map(decoded, turn["answers"]):
            if answer["type"] == "snapshot":
                yield from shape(f"{turn['who']} snapshot", answer)
            elif answer["type"] != "event" or answer["topic"] in request.get("topics", []):
                yield from shape(f"{asked} {answer['type']}", answer)
                yield from [f"{asked}: meets {answer.get('code')}"] * ("code" in answer)


@contextmanager
def _playing_back(recording):
    def attend():
        with listener.accept()[0] as connection:
            connection.sendall(recording)
            while connection.recv(1 << 16):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(30)
        thread.submit(attend)
        yield listener.getsockname()


def as_a_client_reads(talk):
    """What `Player` makes of the frames that Ada was sent, when they come again from a listening socket."""
    frames = [answer for turn in talk if turn["who"] == "ada" for answer in turn["answers"]]
    snapshots = sum(decoded(answer)["type"] == "snapshot" for answer in frames)
    frames = [answer for answer in frames if decoded(answer)["type"] != "error"]
    with _playing_back(bytes.fromhex("".join(frames))) as address, Player(address) as ada:
        for _ in range(snapshots - 1):
            ada.next_snapshot()
        world = ada.world
        return {
            "welcome": [ada.entity_id, ada.token, ada.tps],
            "refusals": list(ada.refusals),
            "you": world.you,
            "sheet": world.sheet,
            "lines": list(world.lines),
            "knowledge": list(world.knowledge.values()),
            "tiles": [[*at, tile.look["kind"], tile.zone] for at, tile in sorted(world.tiles.items())],
            "visible": [list(tile) for tile in sorted(world.visible)],
        }

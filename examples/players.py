"""Launch a server, join it twice, and have one player tell the other a secret."""

from pathlib import Path
from tempfile import TemporaryDirectory

from reachsim.client import Bot, LocalServer, Operator, Player

VILLAGE = Path(__file__).with_name("village")  # its visitors begin at the well; in the shipped town each has a home

with (
    TemporaryDirectory() as saves,
    LocalServer("--pack", VILLAGE, "--saves-dir", saves, "--tps", 20, "--log-file", f"{saves}/log") as server,
    Player(server.address, name="Ada", character="visitor") as ada,
    Player(server.address, name="Ben", character="visitor") as ben,
    Operator(server.address, server.operator_token) as operator,
):
    operator.plant(ada.entity_id, "thief", "a pedlar")
    ada.wait_until(lambda: ("thief", "a pedlar") in ada.world.knowledge)
    print("Ada knows:", *(belief["text"] for belief in ada.world.knowledge.values()), sep="\n  ")

    if refusal := ada.outcome(ada.act("tell", ben.entity_id, fact="thief")):
        raise SystemExit(f"Ada cannot tell him: {refusal['message']}")
    ben.wait_until(lambda: ("thief", "a pedlar") in ben.world.knowledge)
    print("Ben learns:", ben.world.knowledge["thief", "a pedlar"]["text"])

    Bot(ben).play(snapshots=60)
    print(f"After a stroll he knows {len(ben.world.tiles):,} tiles.")
    for belief in operator.query("why", target=ben.entity_id, fact="thief"):
        print("His belief goes back:", " <- ".join(f"{hop['npc']} ({hop['source']})" for hop in belief["chain"]))

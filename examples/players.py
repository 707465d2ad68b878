"""Launch a server, join it twice, and have one player tell the other a secret."""

from tempfile import TemporaryDirectory

from reachsim.client import Bot, LocalServer, Operator, Player

with (
    TemporaryDirectory() as saves,
    LocalServer("--saves-dir", saves, "--saved", 0, "--tps", 20, "--log-file", f"{saves}/log") as server,
    Player(server.address, name="Ada", character="local") as ada,
    Player(server.address, name="Ben", character="newcomer") as ben,
    Operator(server.address, server.operator_token) as operator,
):
    print("Ada knows:", *(belief["text"] for belief in ada.world.knowledge.values()), sep="\n  ")
    ada.wait_until(lambda: ben.entity_id in ada.world.entities)
    ada.act("tell", ben.entity_id, fact="forged-deeds")
    ben.wait_until(lambda: ben.world.knowledge)
    print("Ben hears:", ben.world.lines[-1]["text"])

    Bot(ben).play(snapshots=60)
    print(f"After a stroll he knows {len(ben.world.tiles):,} tiles.")
    for belief in operator.query("why", target=ben.entity_id, fact="forged-deeds"):
        print("His belief goes back:", " <- ".join(f"{hop['npc']} ({hop['source']})" for hop in belief["chain"]))

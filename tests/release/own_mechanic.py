"""A game's own component, rule, verb, letter kind and reason. It goes into the fixtures' packs as `rules.py`."""

from typing import Annotated

from reachsim import api

TIP = api.Verb("tip", on=api.On.PERSON, reach_tiles=4, ticks=3)
COIN = api.purpose("coin")
TIPPED = api.reason("pocket", "somebody tipped them")


class Purse(api.Component):
    coins: Annotated[api.Int32, api.Shown(owner_only=True)] = 10
    last_from: api.Id
    why: api.Reason


@api.rule(api.When.ACTIVE_TICK, verbs=[TIP])
def tip(me: api.Me, purse: api.Write[Purse], deed: api.Deed, outbox: api.Outbox, now: api.Now) -> None:
    if deed.tick == now.tick and deed.verb == TIP:
        purse.coins -= 1
        api.send(outbox, me.id, deed.target, COIN).value = 1


@api.rule(api.When.MINUTE)
def pocket(purse: api.Write[Purse], inbox: api.Rows[api.Mail]) -> None:
    for mail in inbox:
        if mail.kind == COIN:
            purse.coins, purse.last_from, purse.why = purse.coins + mail.value, mail.sender, TIPPED

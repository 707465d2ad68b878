"""Moving a character by inputs. A walk is planned over the tiles that they remember, never over the true map."""

from ...content.schema.drawn_maps import Passage
from ...knowledge.tile_memory import TOO_FAR, remembered_tile, steps_towards
from ...state.characters import WALKING, Action, Body, Control, Controller, Keyring, Nearby
from ...state.errors import RefusedError
from ...state.limits import Limit, Policy
from ...state.rules.declaration import explain
from ...state.spots import Direction, corner_of, on_floor, position_of, same_floor, z_of
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...workers.context import Context
from ...world.map.atlas import CHUNK, tile_at
from ...world.map.loaded_map import cell_of
from ...world.map.passages import Gates, beyond, is_shaft
from ..characters import Characters
from ..terrain.ground import Ground
from ..views.player_memory import PlayerMemory
from .positions import spot_near
from .types import Climb, Cross, Face, Move, Refusal, Stance, Wait, Walk

MOST_STALLS = 12

NEXT_MOVE = Limit("next_move", Policy.KEEP_BEST, "one move waits for the step under way, and it is the latest")
ROUTE_SEARCH = Limit("route_search", Policy.REFUSE, "a player's route is looked for among 60,000 tiles")


def focus(characters: Characters, who: int, *, minds: bool = False) -> Batch:
    if who in characters.active:
        batch = characters.active.checkout(as_ints([who]), minds=minds)
        if batch[Control][0].controller != Controller.NOBODY:
            return batch
    raise RefusedError("nobody", f"{who} is not a character who has joined")


def player_row(characters: Characters, who: int, *, minds: bool = False) -> Batch:
    batch = focus(characters, who, minds=minds)
    if batch[Control][0].controller != Controller.INPUTS:
        raise RefusedError("nobody", f"{who} wanders, and takes no directions")
    if batch[Body][0].activity == characters.context.catalog.basics[0].felled:
        raise RefusedError("down", "you are down")
    return batch


def own_feet(characters: Characters, who: int) -> Batch:
    """For an input that would move them."""
    if (batch := player_row(characters, who))[Control][0].driven:
        raise RefusedError("driven", "the game's own engine moves you")
    return batch


def stop(control: Control) -> None:
    control.action, control.activity = Action.WAIT, WALKING
    control.goal = control.steps = control.stalls = 0


def change_course(context: Context, control: Control) -> None:
    """For an input that takes the place of whatever they were about to do."""
    context.runner.count_hit(NEXT_MOVE, control.action != Action.WAIT and not control.goal)
    stop(control)


def move(characters: Characters, item: Move | Face) -> None:
    batch = (own_feet if isinstance(item, Move) else player_row)(characters, item.character)
    change_course(characters.context, control := batch[Control][0])
    control.action, control.direction = Action.STEP if isinstance(item, Move) else Action.TURN, int(item.direction)
    characters.active.commit(batch)


def take_stance(characters: Characters, item: Stance) -> None:
    batch = player_row(characters, item.character)
    batch[Control]["stance"] = list(characters.context.pack.stances).index(item.stance)
    characters.active.commit(batch)


def climb(characters: Characters, ground: Ground, item: Climb) -> None:
    batch = own_feet(characters, item.character)
    at = int(batch[Body][0].at)
    kind = tile_at(characters.context.loaded_map.atlas, at).passage
    if not is_shaft(kind):
        raise RefusedError("no_passage", "you are not on stairs or in a lift")
    z = item.z if kind == Passage.LIFT else max(z_of(at) - 1, min(z_of(at) + 1, item.z))
    if z == z_of(at) or z not in floors_from(ground, at):
        raise RefusedError("no_route", "it does not go there")
    ground.reach(on_floor(at, z))
    _pass(characters, batch, z)


def cross(characters: Characters, ground: Ground, item: Cross) -> None:
    batch = own_feet(characters, item.character)
    if not (far := beyond(characters.context.shared[Gates], int(batch[Body][0].at))):
        raise RefusedError("no_passage", "you are not at a gate that is open")
    ground.reach(far)
    _pass(characters, batch, 0)


def floors_from(ground: Ground, spot: int) -> range:
    """Where the stairs or the lift at `spot` go in one move, with their own floor."""
    loaded_map = ground.context.loaded_map
    kind, ends = tile_at(loaded_map.atlas, spot).passage, []
    for way, last in (-1, -128), (1, 127):
        z = z_of(spot)
        while z != last and (kind == Passage.LIFT or z == z_of(spot)):
            (tiles,) = ground.peek([corner_of(on_floor(spot, z + way), CHUNK)])
            if loaded_map.palette.tiles[tiles[cell_of(spot)]].passage != kind:
                break
            z += way
        ends.append(z)
    return range(ends[0], ends[1] + 1)


def _pass(characters: Characters, batch: Batch, z: int) -> None:
    change_course(characters.context, control := batch[Control][0])
    control.action, control.floor = Action.PASS, z
    characters.active.commit(batch)


def wait(characters: Characters, item: Wait) -> None:
    batch = player_row(characters, item.character)
    stop(batch[Control][0])
    characters.active.commit(batch)


def walk(characters: Characters, memory: PlayerMemory, item: Walk, activity: int = WALKING) -> None:
    batch = own_feet(characters, item.character)
    goal = spot_near(item.at, batch[Body][0].at)
    tile = remembered_tile(memory.pages, item.character, goal)
    if not tile or not same_floor(goal, batch[Body][0].at):
        raise RefusedError("unknown_tile", "you have not seen that place")
    if not characters.context.loaded_map.palette.tiles[tile].walkable:
        raise RefusedError("solid", "nobody can stand there")
    change_course(characters.context, control := batch[Control][0])
    control.goal, control.activity = goal, activity
    characters.active.commit(batch)


def advance_walks(characters: Characters, memory: PlayerMemory) -> list[Refusal]:
    """Give the next step to everyone who is on a walk and ready for it. So each plans at most once a tick."""
    active, refusals = characters.active, []
    slots = active.column(Control)["goal"].nonzero()[0]
    if not len(slots) or not len(slots := slots[active.column(Body)["ready"][slots] <= characters.tick]):
        return []
    batch = active.checkout(as_ints(sorted(active.ids[slots].tolist())), minds=False)
    for row, (who, control, body) in enumerate(zip(batch.ids.tolist(), batch[Control], batch[Body], strict=True)):
        if body.at == control.goal:
            control.action, control.goal = Action.WAIT if control.activity == WALKING else Action.POSE, 0
        elif steps := int(control.steps) if control.steps > 1 else _plan(memory, batch, row, int(control.goal)):
            control.stalls *= body.ready != characters.tick
            control.action, control.direction, control.steps = Action.STEP, steps & 7, steps >> 3
        else:
            tried = Walk(who, position_of(int(control.goal)))
            refusals.append(Refusal(characters.tick, tried, "you know of no way there", "no_route"))
            stop(control)
    active.commit(batch)
    return refusals


def refused_moves(characters: Characters) -> list[Refusal]:
    """The moves that world rules did not allow on this tick. A walk tries other ways for a while before it gives up."""
    active, refusals = characters.active, []
    if not len(slots := active.column(Control)["refused"].nonzero()[0]):
        return []
    batch = active.checkout(as_ints(sorted(active.ids[slots].tolist())), minds=False)
    for who, control, body in zip(batch.ids.tolist(), batch[Control], batch[Body], strict=True):
        code, text = explain(int(control.refused)) or ("refused", "that cannot be done")
        control.refused, control.steps, control.stalls = 0, 0, control.stalls + 1
        if control.goal and control.stalls <= MOST_STALLS:
            continue
        walking = control.goal or control.activity != WALKING
        tried = Walk(who, position_of(int(control.goal or body.at))) if walking else None
        refusals.append(Refusal(characters.tick, tried or Move(who, Direction(control.direction)), text, code))
        stop(control)
    active.commit(batch)
    return refusals


def _plan(memory: PlayerMemory, batch: Batch, row: int, goal: int) -> int:
    """Round the tiles that are barred to them if there is a way, and else through them, in case one stands open."""
    here, crowded = int(batch[Body][row].at), int(batch.or_blank(Nearby)["crowded"][row])
    pages, types = memory.pages, memory.context.loaded_map.palette.types
    for barred in dict.fromkeys((int(batch.or_blank(Keyring)["barred"][row]), 0)):
        steps = steps_towards(pages, types, int(batch.ids[row]), here, goal, crowded, barred)
        memory.runner.count_hit(ROUTE_SEARCH, steps == TOO_FAR)
        if steps > 0:
            return steps
    return 0

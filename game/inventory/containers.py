"""What containers hold: what the pack put in them, and the differences that people have made since."""

from reachsim.api import (
    MOST_OF_A_KIND,
    Atlas,
    Component,
    Gear,
    Int16,
    ItemNumber,
    Limit,
    Limits,
    Policy,
    Rows,
    Spot,
    Tick,
    corner_of,
    count_hit,
    kernel,
    tile_at,
)

CONTAINER = Limit("container", Policy.REFUSE, "a container holds 9,999 more of an item than it began with")
CONTAINER_CHANGES = Limit("container_changes", Policy.KEEP_BEST, "the world keeps 262,144 differences in containers")


class Stock(Component, world=True, rows=128, max_rows=1 << 18):
    """So many more of an item in a container, or with a negative count so many fewer."""

    at: Spot
    changed: Tick
    item: ItemNumber
    count: Int16


@kernel
def count_in(atlas: Atlas, gear: Gear, stocks: Rows[Stock], spot: int, item: int) -> int:
    hoard, count = gear.hoards[tile_at(atlas, spot).hoard], 0
    for row in range(hoard.first, hoard.stop):
        count += gear.holdings[row].count * (gear.holdings[row].item == item)
    for stock in stocks:
        count += stock.count * (stock.at == corner_of(spot, 2) and stock.item == item)
    return max(0, count)


@kernel
def most_valuable_in(atlas: Atlas, gear: Gear, stocks: Rows[Stock], spot: int) -> int:
    """The item that is worth most, or 0."""
    hoard, best = gear.hoards[tile_at(atlas, spot).hoard], 0
    for row in range(hoard.first - len(stocks), hoard.stop):
        item = gear.holdings[row].item if row >= hoard.first else 0
        if row < hoard.first and stocks[row - hoard.first].at == corner_of(spot, 2):
            item = stocks[row - hoard.first].item
        if is_worth_more(gear, item, best) and count_in(atlas, gear, stocks, spot, item):
            best = int(item)
    return best


@kernel
def is_worth_more(gear: Gear, item: int, than: int) -> bool:
    return item != 0 and (than == 0 or (gear.items[item].worth, than) > (gear.items[than].worth, item))


@kernel
def restock(stocks: Rows[Stock], spot: int, item: int, count: int, tick: int, limits: Limits) -> bool:
    """False if there is no room to note it. What was taken longest ago is replaced to make room, never what was put."""
    chosen, least = -1, 1 << 40
    for row in range(len(stocks)):
        stock = stocks[row]
        if stock.at == corner_of(spot, 2) and stock.item == item:
            if stock.count + count > MOST_OF_A_KIND:
                count_hit(limits, CONTAINER, 1)
                return False
            stock.count, stock.changed = stock.count + count, tick
            stock.at *= stock.count != 0
            return True
        rank = -1 if stock.at == 0 or stock.item == 0 else stock.changed if stock.count < 0 else least
        if rank < least:
            chosen, least = row, rank
    count_hit(limits, CONTAINER_CHANGES, least != -1)
    if chosen >= 0:
        stock = stocks[chosen]
        stock.at, stock.item, stock.count, stock.changed = corner_of(spot, 2), item, count, tick
    return chosen >= 0


@kernel
def is_whole(stocks: Rows[Stock], spot: int) -> bool:
    """Whether nothing is missing from it."""
    for stock in stocks:
        if stock.at == corner_of(spot, 2) and stock.count < 0:
            return False
    return True

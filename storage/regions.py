"""Regions as stored records. Generated ground is kept, so that no later generator can move an old game's walls."""

from typing import NamedTuple

import msgpack
import numpy as np
import xxhash
import zstandard

from ..state.characters import REGION_SIZE
from ..state.records import Array
from ..state.wrapping import MASK
from ..world.atlas import Place
from ..world.geography import Patch, Region
from .stored import Kind, Stored


class PackedRegion(NamedTuple):
    plan: bytes
    patches: list[bytes]


def plan_record(region: int, places: Array) -> Stored:
    return _record(Kind.PLAN, region, {column.name: places[column.name].tolist() for column in Place.columns})


def patch_record(region: int, number: int, patch: Patch) -> Stored:
    content = [patch.corner, patch.tiles.shape[1], patch.tiles.astype("<i2").tobytes()]
    return _record(Kind.PATCH, region * REGION_SIZE + number, content)


def built_record(region: int, patches: int) -> Stored:
    return _record(Kind.BUILT, region, patches)


def places_in(plan: bytes) -> Array:
    columns = msgpack.unpackb(zstandard.decompress(plan))
    return Place.array(len(columns["id"]), **columns)


def patch_ids(built: Stored) -> list[int]:
    return [built.id * REGION_SIZE + number for number in range(msgpack.unpackb(zstandard.decompress(built.blob)))]


def unpack_region(packed: PackedRegion) -> Region:
    plan, blobs = packed
    patches = [msgpack.unpackb(zstandard.decompress(blob)) for blob in blobs]
    tiles = [Patch(corner, np.frombuffer(raw, "<i2").reshape(-1, width)) for corner, width, raw in patches]
    return Region(places_in(plan), tiles)


def _record(kind: Kind, number: int, content: object) -> Stored:
    raw = msgpack.packb(content)
    return Stored(kind, number, xxhash.xxh3_64_intdigest(raw, number << 8 | kind) & MASK, zstandard.compress(raw))

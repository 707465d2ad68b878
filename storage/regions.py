"""Regions as stored records. Generated ground is kept, so that no later generator can move an old game's walls."""

from typing import NamedTuple

import numpy as np

from ..state.characters import REGION_SIZE
from ..state.records import Array
from ..world.atlas import Place
from ..world.geography import Patch, Region
from .stored import Kind, Stored, content_of, stored


class PackedRegion(NamedTuple):
    plan: bytes
    patches: list[bytes]


def plan_record(region: int, places: Array) -> Stored:
    return stored(Kind.PLAN, region, {column.name: places[column.name].tolist() for column in Place.columns})


def patch_record(region: int, number: int, patch: Patch) -> Stored:
    content = [patch.corner, patch.tiles.shape[1], patch.tiles.astype("<i2").tobytes()]
    return stored(Kind.PATCH, region * REGION_SIZE + number, content)


def built_record(region: int, patches: int) -> Stored:
    return stored(Kind.BUILT, region, patches)


def places_in(plan: bytes) -> Array:
    columns = content_of(plan)
    return Place.array(len(columns["id"]), **columns)


def patch_ids(built: Stored) -> list[int]:
    return [built.id * REGION_SIZE + number for number in range(content_of(built.blob))]


def region_records(region: Region) -> list[Stored]:
    """With the mark that it is built last."""
    patches = [patch_record(region.number, number, patch) for number, patch in enumerate(region.patches)]
    return [plan_record(region.number, region.places), *patches, built_record(region.number, len(patches))]


def patch_in(blob: bytes) -> Patch:
    corner, width, raw = content_of(blob)
    return Patch(corner, np.frombuffer(raw, "<i2").reshape(-1, width))


def unpack_region(packed: PackedRegion) -> Region:
    plan, blobs = packed
    return Region(places_in(plan), [patch_in(blob) for blob in blobs])

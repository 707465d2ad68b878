"""Generated ground as stored records. It is kept, so that no later generator can move an old game's walls."""

import numpy as np

from ..state.tables.records import Array
from ..world.map.atlas import CHUNK_METRES
from ..world.map.plans import PARTS, Region
from .stored import Kind, Stored, content_of, stored


def plan_record(region: Region) -> Stored:
    parts = [{name: rows[name].tolist() for name in rows.dtype.names or ()} for rows in region]
    return stored(Kind.PLAN, region.number, parts)


def plan_in(blob: bytes) -> Region:
    """Columns go by name, and any that are new hold their defaults."""
    parts = zip(PARTS, content_of(blob), strict=True)
    return Region(*(record.array(len(next(iter(columns.values()))), **columns) for record, columns in parts))


def chunk_record(corner: int, tiles: Array) -> Stored:
    return stored(Kind.CHUNK, corner, tiles.astype("<i2").tobytes())


def chunk_in(blob: bytes) -> Array:
    return np.frombuffer(content_of(blob), "<i2").reshape(CHUNK_METRES, CHUNK_METRES)

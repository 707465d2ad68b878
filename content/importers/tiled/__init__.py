"""Reads a map drawn in Tiled as a location."""

from .location import read_tiled

__all__ = ["read_tiled"]

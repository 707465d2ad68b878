"""Tiles, chunks, places and regions."""

"""Tiles, chunks, sight, routes and the district generator."""

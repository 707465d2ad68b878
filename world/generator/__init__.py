"""Generates districts in two phases: a plan, and then tiles for any part of it. Both are pure functions."""

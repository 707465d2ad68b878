"""The map as it changes: districts and chunks that load, overlays, and gates."""

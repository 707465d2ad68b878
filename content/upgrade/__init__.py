"""What becomes of a saved game's pack when the pack is edited."""

"""Builds a player's snapshots from what one character perceives and knows. It cannot reach the rest of the state."""

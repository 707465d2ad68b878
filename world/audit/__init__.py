"""Checks that a district keeps what it promises, by looking at its tiles."""

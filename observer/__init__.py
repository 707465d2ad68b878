"""Turns what one character perceives and knows into observations. It cannot reach the rest of the state."""

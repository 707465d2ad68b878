"""A running game with people connected to it: seats, pace, and the answer to every request."""

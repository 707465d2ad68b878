"""Bots over real sockets, and the report of how the server bore them."""

"""Workers: sharing a tick among them, supervising them, and merging their replies."""

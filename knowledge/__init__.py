"""What a character believes, and how beliefs are gained and lost."""

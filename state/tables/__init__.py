"""Components as packed rows, the tables that hold them, and their diffs and hash."""

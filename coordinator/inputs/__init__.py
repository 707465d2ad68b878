"""Everything that comes from outside, and the effect of each."""

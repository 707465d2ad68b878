"""The owner of time, input order, tiers and the authoritative state."""

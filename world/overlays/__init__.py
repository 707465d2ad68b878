"""What damage does to tiles, and shocks to residents."""

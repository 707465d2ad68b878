"""Workers: each holds a copy of one shard and turns an order into a diff."""

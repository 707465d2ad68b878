"""Tables, diffs, the hash, randomness, game time and the declarations that rules are made of."""

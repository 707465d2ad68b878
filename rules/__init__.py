"""The built-in game, one rule a file. `book` lists them in the order that they run."""

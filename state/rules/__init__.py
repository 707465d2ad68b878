"""How a rule is declared, what it can be given, and the runner that steps it."""

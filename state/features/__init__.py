"""How a feature is declared. `content/features.py` finds and imports them."""

"""A pack in the forms that the simulation looks things up in."""

"""The simulation version: it goes up whenever the same state and inputs give another result.

Saves, checkpoints and journals are stamped with it. Hashes are compared only within one version.
"""

SIMULATION_VERSION = 2
FIRST_SIMULATION_VERSION = 1  # of the files of format 1, which have no stamp

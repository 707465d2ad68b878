"""Which space is what. 0 is the main generated map; then come drawn locations, moving ones and generated maps."""

from .compiling.kernels import kernel

MAX_LOCATIONS, MAX_MOVING, MAX_MAPS = 800, 100, 100
FIRST_MOVING_SPACE = 1 + MAX_LOCATIONS
_LAST_DRAWN = MAX_LOCATIONS + MAX_MOVING


@kernel
def is_generated(space: int) -> bool:
    """Whether a space is a generated map, and not a drawn location."""
    return space == 0 or space > _LAST_DRAWN


@kernel
def map_in(space: int) -> int:
    """A generated map's place in the pack."""
    return max(0, space - _LAST_DRAWN)


def space_of_map(number: int) -> int:
    return number and _LAST_DRAWN + number

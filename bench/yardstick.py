"""The yardstick: tcod's symmetric shadowcasting for 80 observers, each on its own 49×49 crop of the district."""

import numpy as np

from ..api import BadInputError, Map
from ..state.rng import mix

OBSERVERS, RADIUS = 80, 24


class Yardstick:
    def __init__(self, district: Map) -> None:
        try:
            import tcod
        except ImportError:
            raise BadInputError("benchmarks compare with tcod: pip install 'reachsim[bench]'") from None
        self._cast, self._algorithm = tcod.map.compute_fov, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        floor, side = np.argwhere(district.cost[RADIUS:-RADIUS, RADIUS:-RADIUS] > 0), 2 * RADIUS + 1
        corners = floor[[mix(number) % len(floor) for number in range(OBSERVERS)]]
        self._crops = [~district.opaque[y : y + side, x : x + side] for y, x in corners]

    def __call__(self) -> None:
        for crop in self._crops:
            self._cast(crop, (RADIUS, RADIUS), RADIUS, algorithm=self._algorithm)

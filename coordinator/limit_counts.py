"""How often each limit has been hit. The first hit of each is logged."""

import logging

from ..state.limits import LIMITS, Policy

log = logging.getLogger("reachsim")


class LimitCounts(dict[str, int]):
    def add(self, hits: list[list[int]], tick: int) -> None:
        for number, times in hits:
            limit = LIMITS[number]
            if limit.name not in self:
                level = logging.WARNING if limit.policy is Policy.REFUSE else logging.INFO
                log.log(level, "limit %s is hit at tick %d: %s; %s", limit.name, tick, limit.about, limit.policy.value)
            self[limit.name] = self.get(limit.name, 0) + times

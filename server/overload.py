"""Notices when ticks no longer fit their time, and trades Active characters for time if it may."""

import logging

from ..api import SetBudgets, Simulation

_REVIEW_MS = 3000
_OVERRUNS_BORNE = 0.2  # of the ticks in a review
_EASY_LOAD = 0.6  # of their time, below which the budget grows back
_SHRINK = 0.8

log = logging.getLogger("reachsim")


class Overload:
    """The clock decides when the budget changes, but the change is an input like any other, so replay is exact."""

    def __init__(self, min_active: int | None) -> None:
        self.is_overloaded, self._min_active = False, min_active
        self._ticks: list[tuple[float, float]] = []  # spent and allowed
        self._shrunk: tuple[int, int] | None = None  # from, to

    def note(self, simulation: Simulation, spent_ms: float, allowed_ms: float) -> None:
        self._ticks.append((spent_ms, allowed_ms))
        if sum(map(max, self._ticks)) >= _REVIEW_MS and len(self._ticks) >= 1 / _OVERRUNS_BORNE:
            ticks, self._ticks = self._ticks, []
            self._review(simulation, ticks)

    def restore(self, simulation: Simulation) -> None:
        """Before the game is left, so that it resumes with the budget that it was given."""
        if (wanted := self._wanted(simulation)) != simulation.budgets["active"]:
            simulation.submit(SetBudgets(active=wanted))

    def _review(self, simulation: Simulation, ticks: list[tuple[float, float]]) -> None:
        spent, allowed = (sum(column) / len(ticks) for column in zip(*ticks, strict=True))
        overruns, budget = sum(spent > allowed for spent, allowed in ticks), simulation.budgets["active"]
        was, self.is_overloaded = self.is_overloaded, overruns > _OVERRUNS_BORNE * len(ticks)
        if self.is_overloaded and not was:
            log.warning(
                "overloaded: %d of %d ticks overran, at %.1f ms of %.1f each%s",
                *(overruns, len(ticks), spent, allowed),
                "; --min-active would let the Active budget shrink" * (self._min_active is None),
            )
        elif was and not self.is_overloaded:
            log.info("no longer overloaded")
        if self.is_overloaded and self._min_active is not None:
            used = min(budget, simulation.tiers.active)
            self._set(simulation, min(budget, max(self._min_active, int(used * _SHRINK))))
        elif spent < _EASY_LOAD * allowed:
            self._set(simulation, min(self._wanted(simulation), int(budget / _SHRINK) + 1))

    def _wanted(self, simulation: Simulation) -> int:
        """A budget that someone else has set since stands."""
        budget = simulation.budgets["active"]
        return self._shrunk[0] if self._shrunk and self._shrunk[1] == budget else budget

    def _set(self, simulation: Simulation, budget: int) -> None:
        if budget != simulation.budgets["active"]:
            log.warning("the Active budget goes from %d to %d", simulation.budgets["active"], budget)
            self._shrunk = self._wanted(simulation), budget
            simulation.submit(SetBudgets(active=budget))

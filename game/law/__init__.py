"""Witnesses report crimes, and guards hunt whom they believe to be guilty."""

from reachsim.api import Feature

from .guards import hunt_criminals, report_crime

__all__ = ["feature"]


feature = Feature("law", needs=["people", "witnesses", "gossip", "combat"], rules=[hunt_criminals, report_crime])

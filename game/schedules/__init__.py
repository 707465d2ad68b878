"""People follow their role's schedule, and keep out of places that are damaged or locked."""

from reachsim.api import Feature

from .schedule import DIRECTED, check_roles, schedule
from .sheltering import sheltering

__all__ = ["DIRECTED", "feature"]


feature = Feature("schedules", needs=["people", "jobs", "movement"], rules=[schedule, sheltering], check=check_roles)

"""People follow their role's weekly schedule, and keep out of places that are damaged or locked."""

from reachsim.api import Feature

from .schedule import DIRECTED, SCHEDULE, check_roles, schedule
from .sheltering import sheltering

__all__ = ["DIRECTED", "SCHEDULE", "feature"]


feature = Feature("schedules", needs=["people", "jobs", "movement"], rules=[schedule, sheltering], check=check_roles)

"""Shifts, standing at work, dismissal and rehiring."""

from reachsim.api import Feature

from .rules import JobTuning, change_job, job, job_after_absence, job_panel

__all__ = ["JobTuning", "change_job", "feature"]


feature = Feature("jobs", needs=["people", "mood"], rules=[job_after_absence, job], character_panels={"Job": job_panel})

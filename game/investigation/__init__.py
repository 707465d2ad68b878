"""Guards ask after the alibi of someone who has been accused, and clear them if another bears it out."""

from reachsim.api import Feature

from .rules import check_alibis

__all__ = ["feature"]


feature = Feature("investigation", needs=["people", "witnesses", "occurrences", "questions"], rules=[check_alibis])

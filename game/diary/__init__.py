"""People remember where they have been lately, and who else was there, in either live tier."""

from reachsim.api import Feature

from .rules import Company, DiaryTuning, Stay, close_diary, diary_panel, ended, keep_diary, stay_at

__all__ = ["Company", "DiaryTuning", "Stay", "ended", "feature", "stay_at"]


feature = Feature("diary", needs=["people"], rules=[close_diary, keep_diary], character_panels={"Day": diary_panel})

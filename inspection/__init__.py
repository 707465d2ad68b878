"""The running world as an operator's tools are shown it. It only reads.

All of this runs between ticks, so nothing here goes through the frozen, and what repeats sends only what has changed.
"""

from typing import Any

Rows = list[dict[str, Any]]

"""The pages' words. Browsers read no YAML, so it is read here, with a game's own file laid over the built-in one."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..content.reading.findings import Finding, unknown
from ..content.reading.yaml_files import Origins, PackError, read_document

BUILT_IN = Path(__file__).with_name("web") / "labels.yaml"
# Keyed by a pack's own names.
_OPEN = {"activities", "characters", "fields", "lines", "occurrences", "phases", "places", "verbs"}
_OPEN |= {"items", "senses", "skills", "stances", "ties", "traits"}
_SLOT = re.compile(r"\{([^{}]+)\}")


def read_labels(own: Path | None) -> dict[str, dict[str, str]]:
    labels = {section: texts or {} for section, texts in read_document(BUILT_IN, Origins(str(BUILT_IN))).items()}
    if own is None:
        return labels
    changes = read_document(own, origins := Origins(str(own)))
    if problems := [*origins.problems, *(origins.problem(*found) for found in _findings(changes, labels))]:
        raise PackError(*problems)
    return {section: texts | (changes.get(section) or {}) for section, texts in labels.items()}


def _findings(changes: dict[str, Any], labels: dict[str, dict[str, str]]) -> Iterator[Finding]:
    for section, texts in changes.items():
        if section not in labels:
            yield from unknown((section,), section, labels, "section")
        elif not isinstance(texts, dict | None):
            yield (section,), "expected labels under it, each as `key: text`"
        else:
            for key, text in (texts or {}).items():
                if not isinstance(text, str):
                    yield (section, key), "expected text; put quotes round a label that starts with { or [, or is empty"
                elif section not in _OPEN and key not in labels[section]:
                    yield from unknown((section, key), key, labels[section], "label")
                elif section not in _OPEN:
                    for slot in _SLOT.findall(text):
                        yield from unknown((section, key), slot, _SLOT.findall(labels[section][key]), "slot")

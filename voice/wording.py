"""From the simulation's answer to the character's own words, which stand only if they add no name and lose none."""

import re
from collections.abc import Mapping
from typing import Any

from .model import Model

_TASK = "Say your answer again in your own words, in character, in one or two short sentences. Add nothing to it."
_SPARE_CHARACTERS = 120
_WORD = re.compile(r"[^\W_]+(?::\d\d)?")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.!?…:])[\s\"'“‘(]*$")


def names_in(pack: Mapping[str, Any]) -> set[str]:
    """Every word that a person or a place in a game may be called by, from its pack as plain data."""
    phrases = [name for names in pack["names"].values() for name in names]
    phrases += [name for building in pack["buildings"].values() for name in building["names"]]
    phrases += [member["name"] or "" for member in pack["cast"].values()]
    return {word for phrase in phrases for word in _WORD.findall(phrase) if word[0].isupper()}


def reword(model: Model, brief: Mapping[str, Any], question: str, plain: str, names: set[str]) -> str | None:
    """`question` is in plain words too, so nothing that a player has typed is in a prompt that holds a brief."""
    messages = [
        {"role": "system", "content": brief["text"]},
        {"role": "user", "content": f"You were asked: {question}\nYour answer: {plain}\n{_TASK}"},
    ]
    words, is_whole = model.reply(messages, most_tokens=60 + len(plain) // 2)
    words = words.strip('"“” ')
    return words if is_whole and is_faithful(words, plain, brief["text"], names) else None


def is_faithful(words: str, plain: str, brief: str, names: set[str]) -> bool:
    if not words or not words.isprintable() or len(words) > 2 * len(plain) + _SPARE_CHARACTERS:
        return False
    allowed, said = f" {' '.join(_WORD.findall(f'{brief} {plain}'))} ".casefold(), _WORD.findall(words.casefold())
    common = {*allowed.split()}
    hidden = {name.casefold() for name in names} - common
    if hidden.intersection(said) or any(f" {name.casefold()} " not in allowed for name in _names(words, names)):
        return False
    return all(word.casefold() in said for name in _names(plain, names) for word in name.split())


def _names(text: str, known: set[str]) -> list[str]:
    """Numbers, and runs of words with capitals. One that only opens a sentence counts if it is a `known` name."""
    runs, last_end = list[str](), len(text)
    for word in _WORD.finditer(text):
        opens = bool(_OPENS_A_SENTENCE.search(text[: word.start()]))
        is_name = word[0][0].isupper() and word[0] != "I" and (not opens or word[0] in known)
        if is_name and text[last_end : word.start()] == " ":
            runs[-1] += f" {word[0]}"
        elif is_name or word[0][0].isdigit():
            runs.append(word[0])
        last_end = word.end() if is_name else len(text)
    return runs

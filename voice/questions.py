"""From free text to one of the player's inputs.

Names, times and looks are matched against what their character knows, which says what they could be asking. The model
only chooses among those, so whatever it says, the input is one that the player could have sent.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..client import World
from .model import Messages, Model

# For each topic: what it means, and examples of it.
_TOPICS = {
    "greeting": ("a greeting, thanks or small talk", "Hello there.", "Lovely weather today."),
    "news": ("asks for news or gossip", "Heard any gossip?", "What has been going on round here?"),
    "witness": ("asks what they saw or heard", "Did you see anything at 21:00?", "Did you notice anyone odd?"),
    "alibi": ("asks where they themselves were", "Where were you at 21:00?", "What were you doing last night?"),
    "name": ("asks who someone is", "Who are you?", "What's your name?"),
    "looks": ("asks who fits a description", "Who has red hair?", "Know anyone in a navy coat?"),
    "address": ("asks where someone lives or works", "Where do you live?", "Where does Sam work?"),
    "find": ("asks where someone is now", "Where is Sam?", "I'm looking for Sam."),
    "source": ("asks who told them", "Who told you that?", "How do you know?"),
    "rumour": ("asks about a particular rumour", "Is it true about the mill?", "What do you know about the will?"),
    "tell": ("tells them a piece of news", "Listen, the mill is for sale.", "You should know that the will is lost."),
}
_PARTS_OF_THE_DAY = {"morning": "9:00", "lunch": "12:30", "noon": "12:00", "afternoon": "15:00", "evening": "19:00"}
_PARTS_OF_THE_DAY |= {"midnight": "0:00", "night": "22:00"}
_TIME = re.compile(
    r"\b(\d{1,2})(?:[:.](\d\d)\s*(am|pm)?|\s*(am|pm)|\s*o'clock)\b|\b(?:at|around|about) (\d{1,2})\b(?![:.]\d|\s*[ap]m)"
)
_PLAIN_WORDS = {
    "about",
    "been",
    "from",
    "have",
    "that",
    "there",
    "they",
    "this",
    "under",
    "went",
    "what",
    "will",
    "with",
}


class Question(NamedTuple):
    topic: str
    text: str  # in plain words
    input: dict[str, Any]  # the keys of an `input` message


def understand(model: Model, text: str, questions: list[Question]) -> Question | None:
    by_topic = {question.topic: question for question in questions}
    meanings = "\n".join(f"{topic}: {_TOPICS[topic][0]}" for topic in by_topic)
    messages: Messages = [
        {"role": "system", "content": f"Label each sentence with one word from this list.\n{meanings}"}
    ]
    for example in 1, 2:
        for topic in by_topic:
            messages += [{"role": "user", "content": _TOPICS[topic][example]}, {"role": "assistant", "content": topic}]
    reply, _ = model.reply([*messages, {"role": "user", "content": text}], most_tokens=6)
    return next((by_topic[word] for word in _words(reply)[:3] if word in by_topic), None)


def questions_in(
    text: str, known: World, target: int, appearance: Mapping[str, list[str]], can_question: bool
) -> list[Question]:
    """All that it could mean. The first is a greeting."""
    words, found = _words(text), [Question("greeting", "Hello.", {"action": "talk", "target": target})]
    person, name = _person(words, known, target)

    def question(topic: str, plain: str, asking: str, **args: Any) -> None:
        if can_question:
            found.append(
                Question(topic, plain, {"action": "question", "args": {"target": target, "topic": asking} | args})
            )

    time, when = _time(text.lower(), known.clock["minute"])
    question("news", "What's new?", "news")
    question(
        "witness", f"What did you see at about {time['time']}?", "saw", **time, **{"person": person} if person else {}
    )
    question("alibi", f"Where were you {when}?", "alibi", **time)
    question("name", f"Who is {name}?" if person else "Who are you?", "who", person=person or target)
    question(
        "address", f"Where does {name} live?" if person else "Where do you live?", "address", person=person or target
    )
    if looks := _looks(words, appearance):
        question("looks", f"Who looks like this: {looks}?", "fits", looks=looks)
    if known.occurrences:
        newest = list(reversed(known.occurrences.values()))
        occurrence = max(newest, key=lambda one: _overlap(words, one["text"]))
        question("source", "Who told you that?", "source", occurrence=occurrence["occurrence"])
    if person:
        found.append(
            Question(
                "find", f"Have you seen {name}?", {"action": "ask", "target": target, "fact": f"whereabouts:{person}"}
            )
        )
    belief = max(known.knowledge.values(), key=lambda one: _overlap(words, one["text"]), default=None)
    if belief and _overlap(words, belief["text"]):
        claim = {"target": target, "fact": belief["fact"]}
        found.append(Question("rumour", f"What do you know about this? {belief['text']}.", {"action": "ask"} | claim))
        if "?" not in text:
            found.append(Question("tell", f"{belief['text']}.", {"action": "tell", "value": belief["value"]} | claim))
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _overlap(words: list[str], text: str) -> int:
    return len({word for word in words if len(word) > 3} & {*_words(text)} - _PLAIN_WORDS)


def _person(words: list[str], known: World, target: int) -> tuple[int, str]:
    """Whose name it has most of, among those that they know."""
    others = [(who, name) for who, name in known.names.items() if who not in (target, known.you["entity_id"])]
    scored = [(len({*words} & {*_words(name)}), who, name) for who, name in others]
    score, who, name = max(scored, default=(0, 0, ""))
    return (who, name) if score else (0, "")


def _looks(words: list[str], appearance: Mapping[str, list[str]]) -> str:
    """A value that several traits have needs the trait's name soon after it, as in "brown hair"."""
    found = {}
    for place, word in enumerate(words):
        traits = [trait for trait, values in appearance.items() if word in values and word != "none"]
        for trait in traits:
            if len(traits) == 1 or trait in words[place + 1 : place + 3]:
                found[trait] = word
    return ", ".join(f"{trait}={value}" for trait, value in found.items())


def _time(text: str, now: int) -> tuple[dict[str, Any], str]:
    """A question's `time` and `minutes`, and the same in words. An hour with no am or pm is the last such."""
    minute, span = now, 60
    if (given := _TIME.search(text)) and (hour := int(given[1] or given[5])) < 24 and int(given[2] or 0) < 60:
        half, span = given[3] or given[4], 15
        hours = (
            [hour % 12 + 12 * (half == "pm")]
            if half
            else [hour]
            if hour > 12 or given[2]
            else [hour % 12, hour % 12 + 12]
        )
        minute = min((60 * one + int(given[2] or 0) for one in hours), key=lambda then: (now - then) % 1440)
    elif part := next(
        (time for word, time in _PARTS_OF_THE_DAY.items() if word in _words(text) or f"to{word}" in text), None
    ):
        minute, span = 60 * int(part[:-3]) + int(part[-2:]), 180
        minute = min(minute, now) if 0 < minute - now <= span else minute  # it is that part of the day now
    clock = f"{minute // 60}:{minute % 60:02}"
    return {"time": clock, "minutes": span}, f"at about {clock}"

"""For a brief: someone's trade and home, their mood, and what they feel for the listener."""

from reachsim.api import Atlas, Briefing, Pack, Person, Rows

from .components import Bond, Job, Mood, Tie, bond_row, knows

# The word for each feeling, up to so much of it.
_MOODS = {-5000: "miserable", -1500: "low", 1500: "calm", 5000: "cheerful", 10_000: "elated"}
_LIKING = {-5000: "hate them", -1500: "dislike them", 1500: "", 5000: "like them", 10_000: "are very fond of them"}
_TRUST = {-1000: "distrust them", 1200: "", 10_000: "trust them"}
_FEAR = {1500: "", 10_000: "are afraid of them"}


def brief(
    person: Person, job: Job, mood: Mood, bonds: Rows[Bond], atlas: Atlas, pack: Pack, words: Briefing
) -> dict[str, list[str]]:
    about = [f"Your occupation: {list(pack.roles)[person.role]}."] if person.role >= 0 else []
    about += [f"You live at {words.place(person.home)}."] if person.home else []
    about += [f"You work at {words.place(job.workplace)}."] if job.employed and job.workplace else []
    is_known, row = knows(person, bonds, words.listener, atlas), bond_row(bonds, words.listener)
    listener = [f"They are {words.name(words.listener)}." if is_known else "They are a stranger to you."]
    if row >= 0:
        bond = bonds[row]
        listener += [f"They are your {Tie(bond.tie).name.lower()}."] * (bond.tie > Tie.ACQUAINTANCE)
        feelings = _word(_LIKING, bond.affinity), _word(_TRUST, bond.trust), _word(_FEAR, bond.fear)
        listener += [f"You {feeling}." for feeling in feelings if feeling]
    return {"about": about, "mood": [f"You are {_word(_MOODS, mood.value)}."], "listener": listener}


def _word(scale: dict[int, str], value: int) -> str:
    return next((word for most, word in scale.items() if value <= most), "")

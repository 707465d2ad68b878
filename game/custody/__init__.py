"""A guard who finds a suspect arrests them, and they serve a sentence at the watch-house."""

from reachsim.api import Feature

from .rules import SENTENCES, Arrest, Custody, arrest_suspects, custody_panel, hold_players, serve_sentence

__all__ = ["Custody", "feature"]

feature = Feature(
    "custody",
    needs=["people", "witnesses", "combat", "law", "occurrences"],
    rules=[arrest_suspects, serve_sentence, hold_players],
    letters=[Arrest],
    sections=[SENTENCES],
    character_panels={"Custody": custody_panel},
)

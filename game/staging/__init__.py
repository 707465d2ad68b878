"""Has two people meet at a place, where one then does something to the other, in any tier."""

from reachsim.api import Feature

from .plots import Plot, Stage, advance_plots, plot_panel, stage

__all__ = ["Stage", "feature", "stage"]


feature = Feature(
    "staging",
    needs=["people", "witnesses", "skills_and_items", "combat", "occurrences", "disguise"],
    components=[Plot],
    inputs=[Stage],
    on_tick=advance_plots,
    panels={"Plots": plot_panel},
)

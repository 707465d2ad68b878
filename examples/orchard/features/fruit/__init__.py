"""Trees bear apples, which crows shake down and eat."""

from reachsim.api import Feature

from .eating import Windfall, belly_panel, eat
from .shaking import Crop, Ripen, Shake, crop_panel, plant_trees, thuds
from .trees import TREES, check_trees

feature = Feature(
    "fruit",
    rules=[eat],
    components=[Crop],
    inputs=[Shake, Ripen],
    letters=[Windfall],
    sections=[TREES],
    check=check_trees,
    on_start=plant_trees,
    snapshot_events=thuds,
    character_panels={"Belly": belly_panel},
    panels={"Trees": crop_panel},
)

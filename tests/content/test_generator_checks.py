import pytest
from towns import calm_pack, location

from reachsim.api import check

MISTAKES = {
    "some lots must be homes": {"districts": {"lots": {"home": 0}}},
    "there is no land to build on": {"districts": {"terrains": ["water"]}},
    "the pack has fewer with a share": {"districts": {"crises": 9}},
    "did you mean 'tower'": {"districts": {"landmarks": ["towr"]}},
    "there would be no room for it": {"districts": {"hub": "arena"}},
    "has no `terminal`": {"maps": {"outpost": {"terminal": None}}},
    "its rooms need a depth of 10": {"buildings": {"terrace": {"depth": 6}}},
    "with its stairs, it needs a frontage": {"buildings": {"terrace": {"storeys": [1, 3]}}},
    "say what they are like": {"buildings": {"office": {"basements": 1}}},
    "must have `passage: stairs`": {"fittings": {"stairs": "concrete"}},
    "cannot stand in for it": {"modifiers": {"frost": {"tiles": {"door": "granite"}}}},
    "a scar stays for good": {"damage": {"fire": {"scar": {"floor": "flames"}}}},
    "it would change nobody": {"shocks": {"lull": {"kind": "political"}}},
    "a vacant lot holds 20×20": {"annexes": {"hall": location("." * 21)}},
}


@pytest.mark.parametrize("message", MISTAKES)
def test_an_impossible_setting_is_an_error_that_names_the_cause(tmp_path, message):
    assert any(message in error.message for error in check(calm_pack(tmp_path, **MISTAKES[message])).errors)

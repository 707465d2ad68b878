import pytest
from towns import SMALL, drawn_pack, place

from reachsim.api import BadInputError, Map, Simulation

CLEAN = "extends: default\ntime:\n  start: '18:30'\nnames:\n  given: ['no', 'Zoë']\n"
DEPOT = """
palette:
  F: { walkable: true, kind: Floor, material: grate, visual_base: floor_industrial }
  W: { walkable: false, kind: Wall, material: bulkhead, visual_base: wall_heavy, los_blocking: true }
  D: { walkable: true, kind: Door, material: steel, visual_base: door_standard }
  7: { walkable: yes, movement_cost: 2.5 }
tiles:
  - "WWWWWW"
  - "WFFD7W"
  - "WFRVFW"
overrides:
  - { x: 3, y: 1, door_access: [faction.dockers], locked: true }
  - { x: 1, y: 2, visual_variant: 3 }
"""


def start(folder, raw):
    (folder / "pack.yaml").write_bytes(raw if isinstance(raw, bytes) else raw.encode())
    with Simulation(pack=folder, **SMALL) as simulation:
        who = simulation.table("person")["id"][0]
        return simulation.clock, simulation.hash, simulation.character(who)["person"]["given_name"]


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("'", ""),
        CLEAN.replace("'18:30'", "6:30 PM"),
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("ë", "e\u0308").replace("default", "Default"),
    ],
    ids=["unquoted", "twelve-hour", "crlf", "bom", "utf-16", "decomposed"],
)
def test_a_pack_as_people_type_it_means_the_same_as_a_clean_one(tmp_path, typed):
    clock, *rest = start(tmp_path, CLEAN)
    assert clock == "day 1, 18:30"
    assert start(tmp_path, typed) == (clock, *rest)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("extends: default\nrolls: {}", r"pack.yaml:2: rolls: unknown key; did you mean 'roles'"),
        ("extends: default\nroles:\n  cook: {schedule: ofice hours}", r":3: .*did you mean 'office hours'"),
        ("extends: default\ntuning: {sight: {range_tiles: -1}}", "range_tiles: it must be from 0 to 256"),
        ("extends: default\ntime: {start: 25:00}", "neither a time"),
        ("extends: default\nname: a\nname: b", ":3: the key 'name' is given twice"),
        ("extends: default\nbuildings: {bar: {door: null}}", "walls and no door, so nobody can reach it"),
        ("time: [", "not valid YAML"),
        ("time:\n\tstart: 8:00", ":2: not valid YAML.*there is a tab here"),
        ("", "it lacks time, .* or add `extends: base`"),
        ("a: " + "[" * 100 + "]" * 100, "nested over 32"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)), "expands to over"),
        ("#" * 2_000_001, "over the limit"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_pack_gets_a_message_that_names_the_cause(tmp_path, text, message):
    with pytest.raises(BadInputError, match=message):
        start(tmp_path, text)


def test_a_place_that_nobody_can_reach_is_refused(tmp_path):
    places = {"hut": place("home", 0, 0, 2, 1, residents=1), "vault": place("work", 3, 0, 1, 1)}
    with pytest.raises(BadInputError, match=r"pack.yaml:\d+: .*vault: nobody can reach it"):
        Simulation(pack=drawn_pack(tmp_path, "..#.", places))


def test_a_location_has_a_palette_reserved_keys_and_overrides_and_is_doubled(tmp_path):
    (file := tmp_path / "depot.yaml").write_text(DEPOT)
    area = Map.read(file)
    assert (area.width, area.height, area.text()) == (12, 6, "######\n#..+.#\n#.x .#")
    assert area.cost[2].tolist() == [0, 0, 100, 100, 100, 100, 100, 100, 250, 250, 0, 0]


def test_an_unknown_character_is_floor_with_a_warning(tmp_path, caplog):
    (file := tmp_path / "map.yaml").write_text("tiles: [WFQ]")
    assert Map.read(file).text() == "#.."
    assert "'Q' is not in the palette" in caplog.text
